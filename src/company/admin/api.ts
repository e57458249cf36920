import type { Json, JsonObject } from "../../protocol/json.ts";
import type { Feedback } from "../tasks/api.ts";

/** An Agent, or a whole domain of them, that the Company refuses. */
export interface Block {
  /** A `client_id`, or a domain, which covers its subdomains. */
  agent: string;
  /** Your own note. No Agent is told it. */
  reason: string | undefined;
  since: Date;
}

/** Which sign-ins are meant. Each member that is given must match. */
export interface GrantFilter {
  id?: string | undefined;
  account?: string | undefined;
  /** A `client_id`, or a domain, which covers its subdomains. */
  agent?: string | undefined;
}

/** One live sign-in. */
export interface GrantInfo {
  id: string;
  account: string;
  clientId: string;
  /** The Agent's own claim. */
  name: string;
  scopes: string[];
  since: Date;
  until: Date;
}

/** An approved operation of which nobody knows whether it happened. */
export interface UnknownOperation {
  /** As `run` got it in `operation.id`. */
  id: string;
  action: string;
  account: string | undefined;
  clientId: string;
  input: JsonObject;
  summary: string | undefined;
  terms: JsonObject;
  /** When its `run` began. */
  since: Date;
}

/** What became of an operation. Say `"never"` only once it can no longer happen. */
export type Settlement = { outcome: "done"; result?: Json | undefined } | { outcome: "never" };

/** A report as it was kept, with who sent it and when. */
export interface FeedbackReport extends Feedback {
  clientId: string;
  account: string | undefined;
  at: Date;
}

/** How many of each were erased. */
export interface Erasure {
  grants: number;
  sessions: number;
  operations: number;
  conversations: number;
  feedback: number;
}

export interface ListOptions {
  /** Default: 100. */
  limit?: number | undefined;
}

/** What an operator does to a Company. It acts on the database, so it holds on every replica. */
export interface Admin {
  /** Refuses a `client_id`, or a domain and its subdomains, within 5 seconds on every replica. */
  block(agent: string, reason?: string): Promise<Block>;
  /** Gives whether there was such a block. Sign-ins that were not revoked work again. */
  unblock(agent: string): Promise<boolean>;
  blocks(): Promise<Block[]>;
  /** Live sign-ins, newest first. */
  grants(filter?: GrantFilter & ListOptions): Promise<GrantInfo[]>;
  /** Ends sign-ins and their tokens at once, and gives how many. The filter must not be empty. */
  revoke(filter: GrantFilter): Promise<number>;
  /** Oldest first. */
  unknownOperations(options?: ListOptions): Promise<UnknownOperation[]>;
  /**
   * Records what became of an unknown operation, which its Agent is then told. It throws `operation_unsettled` while
   * `run` may still answer, and `outcome_conflict` if another outcome was recorded first.
   */
  settle(id: string, settlement: Settlement): Promise<void>;
  /** Agents' reports of tasks that they could not do, newest first. */
  feedback(options?: ListOptions): Promise<FeedbackReport[]>;
  /** Erases a customer. While one of their operations has no outcome, it throws `operation_unsettled` instead. */
  erase(account: string): Promise<Erasure>;
}
