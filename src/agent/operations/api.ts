import type { JsonObject } from "../../protocol/json.ts";
import type { ApproveOptions, CallResult, PendingApproval } from "../results.ts";

/** The options of a connection that concern its tools. */
export interface CallOptions {
  /**
   * More hosts that may get this Company's access tokens. By default they go only to its domain and subdomains, to
   * hosts that its `poppy.json` or its issuer names, and never to one that only an API description names.
   */
  trustedHosts?: readonly string[] | undefined;
}

/** Something that the Company's APIs can do. Its texts are the Company's. */
export interface Tool {
  /** Up to 64 letters, digits, `_` or `-`, and unique at this Company. */
  name: string;
  description: string;
  /** JSON Schema of one object. */
  inputSchema: JsonObject;
  /** Those that its description says it needs. */
  scopes: string[];
  /** Whether it is known to change nothing. */
  readOnly: boolean;
}

/** The part of a connection that calls tools and decides on their terms. */
export interface Calls {
  readonly tools: readonly Tool[];
  /** Why an API, or a part of one, gave no tool. */
  readonly warnings: readonly string[];
  /** Calls a tool, signed in if the User is. It never approves anything and never starts a sign-in. */
  call(tool: string, input?: Record<string, unknown>): Promise<CallResult>;
  /** Approves exactly the terms that the ID names. Repeating it gives the same result, and never a second effect. */
  approve(id: string, options: ApproveOptions): Promise<CallResult>;
  /** Drops terms, so that they can no longer be approved. Gives false if their approval has already been sent. */
  reject(id: string): Promise<boolean>;
  /** The terms that wait for the User, oldest first. */
  pendingApprovals(): Promise<PendingApproval[]>;
  /** Tries again to learn what came of an `unknown` call, as far as that is safe. */
  resume(id: string): Promise<CallResult>;
  /** Ends an `unknown` call whose outcome you found out in another way, such as by reading the order. */
  settle(id: string, outcome: "done" | "never"): Promise<CallResult>;
}
