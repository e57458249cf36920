import type { Agent, AgentOptions, CallResult, Connection } from "papaver/agent";
import type { Company, CompanyOptions, TraceEvent } from "papaver/company";

/** What would reach outside the test. The rig puts its own in their place, so your real options can be given whole. */
type Replaced = "storage" | "network" | "clock" | "signIn" | "currentUser";

/** Options of {@link createRig}. Whatever is left out gets a stand-in. */
export interface RigOptions {
  company?: Partial<Omit<CompanyOptions, Replaced>> | undefined;
  agent?: Partial<Omit<AgentOptions, Replaced>> | undefined;
  /** For a test of what follows a fault: leaves them in `faults`, and throws none. */
  keepFaults?: boolean | undefined;
}

/** An Agent and a Company that reach each other in this process, and nothing else. */
export interface Rig {
  readonly company: Company;
  readonly agent: Agent;
  /** What to give `connect` of one of the Agent's users. */
  readonly domain: string;
  /** The events of both roles, in order. */
  readonly trace: TraceEvent[];
  /** What either role gave `onError`, and has not been thrown yet. */
  readonly faults: unknown[];
  /**
   * With an `account`, signs in to it through the real consent page and token endpoint, as the Agent's user of the same
   * ID. `scopes` defaults to all that Direct Sign-In can grant. Without one, it is signed out.
   */
  connect(as?: { account?: string | undefined; scopes?: readonly string[] | undefined }): Promise<RigConnection>;
  /** Plays a browser: follows redirects, and submits each of the Company's forms with its first button. */
  visit(url: string, as: RigVisitor): Promise<RigPage>;
  /** The clock of both roles, in milliseconds. */
  now(): number;
  advance(seconds: number): void;
  /** The Company handles the next request in a Session, and then the connection is lost before it answers. */
  dropNextResponse(): void;
  /** Ends the rig, and throws any fault that is left. */
  close(): Promise<void>;
}

/** A connection whose functions throw what went wrong inside the Company, such as a throw in your action. */
export interface RigConnection extends Connection {
  /** Calls a tool and, if that gives terms, approves them as the User. */
  callAndApprove(tool: string, input?: Record<string, unknown>): Promise<CallResult>;
}

/** Who sits at the browser. */
export interface RigVisitor {
  /** Logged in to the Agent's app. */
  user: string;
  /** Logged in to the Company's site. Default: the same as `user`. */
  account?: string | undefined;
  /** Those to leave ticked. Default: all that are asked for. An empty list declines. */
  scopes?: readonly string[] | undefined;
}

/** Where a visit ended: on a page of either role's, or at a URL that neither serves, such as `returnTo`. */
export interface RigPage {
  url: URL;
  /** Of the last response. */
  status: number;
  html: string;
}
