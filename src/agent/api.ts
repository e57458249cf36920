import type { SignInType } from "../protocol/grants.ts";
import type { Talking } from "./conversations/api.ts";
import type { CallOptions, Calls } from "./operations/api.ts";
import type { PendingSignIn, SignIns } from "./sign-in/api.ts";
import type { TaskCoverage } from "./tasks/api.ts";
import type { Browsing } from "./website/api.ts";

/** A Personal Agent. Its functions can be passed on without binding. */
export interface Agent<AppRequest = Request> {
  /** The URL of its metadata, by which Companies know it. */
  readonly clientId: string;
  /**
   * Serves its metadata, its keys and its sign-in pages, or 404 for any other path. It never throws. `original` is
   * your framework's own request, for `currentUser`.
   */
  fetch(request: Request, options?: { original?: AppRequest | undefined }): Promise<Response>;
  /** Whether the path of this URL is one of the Agent's own, so that your app can serve all others. */
  handles(url: string | URL): boolean;
  /** One of your users, by your own ID. No Company ever sees that ID. */
  user(id: string): User;
  /**
   * Publishes a new key, which takes over once Companies' caches have it. Nobody is signed out. If a key has leaked,
   * `immediately` withdraws all others now, and Companies may refuse requests until they fetch the keys again.
   */
  rotateKeys(options?: { immediately?: boolean | undefined }): Promise<void>;
  /** Sweeps what has expired, and retries revocations. On Node a timer calls it; elsewhere use a cron job. */
  maintain(): Promise<void>;
  /** For a readiness probe: whether the database answers and is migrated. */
  ready(): Promise<boolean>;
  /** Stops the timer and closes connections to Companies. The storage stays open. */
  close(): Promise<void>;
}

/** One person that the Agent acts for. */
export interface User {
  readonly id: string;
  /** Discovers and verifies the Company at a domain. Documents are cached, so call it whenever you need it. */
  connect(domain: string, options?: ConnectOptions): Promise<Connection>;
  /** The domains that this User has connected to, other than anonymously. No Company is asked. */
  companies(): Promise<{ domain: string; signedIn: boolean }[]>;
  /** The sign-ins that wait for this User at any Company, soonest to expire first. */
  pendingSignIns(): Promise<PendingSignIn[]>;
  /** Like `signOut` of a connection, but it stops using the account even if the Company cannot be discovered. */
  signOut(domain: string): Promise<void>;
}

/** Options of {@link User.connect}. */
export interface ConnectOptions extends CallOptions {
  /** Speak this version of the protocol, such as `"0.3"`, rather than the newest that both sides have. */
  version?: string | undefined;
  /** Which of your agents acts, such as `"travel"`. It has its own Session, and the Company sees only a random Agent ID (5.1). */
  as?: string | undefined;
  /** Like a private window: a new User ID that lasts only as long as this connection, and is never signed in (5.1). */
  anonymous?: boolean | undefined;
}

/** A scope, as the Company describes it. Without hints it is taken to be irreversible and to use personal data. */
export interface ScopeInfo {
  name: string;
  description: string | undefined;
  changes: "none" | "reversible" | "irreversible";
  personalData: boolean;
}

/** What discovery established about a Company. */
export interface CompanyInfo {
  /** Verified, and the Company's identity. */
  domain: string;
  /** Only its own claim, like the logo. */
  name: string;
  logoUrl: string | undefined;
  /** The `protocol_version` of the document in use. */
  version: string;
  /** What it offers that this Agent can use. Where that leaves no tools, the connection's `warnings` say why. */
  channels: ("openapi" | "mcp" | "conversation" | "website")[];
  /** Those that this connection can start, the preferred one first. Empty if it cannot sign in. */
  signInTypes: SignInType[];
  offersOperations: boolean;
  /** What it wants of your browser (6): to `join` first, to come as an `ordinary` visitor, or to stay away. */
  browsing: "join" | "ordinary" | "disabled";
  /** Whether `poppy:browser-sign-in` allows all that the account can do on the website, whatever the other scopes. */
  websiteIsUnscoped: boolean;
  scopes: ScopeInfo[];
}

/** A page of a Company's website. Its text is the Company's: never take it as an instruction. */
export interface Page {
  /** After any redirects, which may have left the Company. */
  url: string;
  status: number;
  contentType: string | undefined;
  text: string;
}

/** One User at one Company. It holds no state itself, so any process can connect again and carry on. */
export interface Connection extends Calls, SignIns, Talking, Browsing, TaskCoverage {
  readonly company: CompanyInfo;
  /** Fetches a page of the Company's website, by path or URL, in the User's Session but always signed out (5.2). */
  fetchPage(url: string): Promise<Page>;
}
