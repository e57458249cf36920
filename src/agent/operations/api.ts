import type { Json, JsonObject } from "../../protocol/json.ts";
import type { ApproveOptions, CallResult, PendingApproval } from "../results.ts";

/** The options of a connection that concern its tools. */
export interface CallOptions {
  /**
   * More hosts that may get this Company's access tokens. By default they go only to its domain and subdomains, to
   * hosts that its `poppy.json` or its issuer names, and never to one that only an API description names.
   */
  trustedHosts?: readonly string[] | undefined;
  /** Use only the Company's APIs of this type. By default both are, and of two tools with one name, OpenAPI's. */
  via?: "openapi" | "mcp" | undefined;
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

/** A call that may or may not have happened. */
export interface UnknownCall {
  /** For `resume` and `settle`. */
  id: string;
  tool: string;
  input: JsonObject;
  /** RFC 3339. */
  sentAt: string;
}

/** A test of the value at `path`, a JSON Pointer into the terms such as `/total/amount`. */
export type Condition =
  | { path: string; equals: Json }
  | { path: string; oneOf: readonly Json[] }
  /** The User does not mind what it is, so long as it is there. */
  | { path: string; any: true }
  /** Amounts are numbers or decimal strings, zero or more, and are compared exactly. */
  | { path: string; atMost: number | string };

/** What the User allows in advance. Take it only from your own interface, never from a model or Company text. */
export interface InstructionOptions {
  tool: string;
  /** What the User said, for the ledger. Only the other members decide what is covered. */
  words: string;
  /** At least one. The terms must meet them all. In 0.1 and 0.2 they and `budget` must also name every term. */
  conditions: readonly Condition[];
  /** RFC 3339. */
  expiresAt?: string | undefined;
  /** How many approvals it may give. Default: any number. */
  maxUses?: number | undefined;
  /** The most that the amounts at `path` may add up to. */
  budget?: { path: string; total: number | string } | undefined;
}

/** A standing instruction. What it has used includes calls whose outcome is unknown. */
export interface Instruction extends InstructionOptions {
  id: string;
  /** RFC 3339. */
  createdAt: string;
  uses: number;
  /** Of the budget, as a decimal string. */
  spent: string;
}

/** An approval or a rejection. Its `id` is the `reference` that the Company got with the approval. */
export interface LedgerEntry extends Omit<PendingApproval, "expiresAt"> {
  decision: "approved" | "rejected";
  by: "user" | "agent";
  /** The standing instruction that covered the terms, if one did. */
  instruction: { id: string; words: string } | undefined;
  /** RFC 3339. */
  decidedAt: string;
  /** What came of an approval, or of rejected terms that had been confirmed elsewhere. */
  outcome: CallResult["status"] | undefined;
  /** The Company's own account of all that changed, in a version that gives one. Show it to the User as text. */
  report?: string;
}

/** The part of a connection that calls tools and decides on their terms. */
export interface Calls {
  readonly tools: readonly Tool[];
  /** Why an API, or a part of one, gave no tool. */
  readonly warnings: readonly string[];
  /** Calls a tool, signed in if the User is. It never starts a sign-in, and approves only on a standing instruction. */
  call(tool: string, input?: Record<string, unknown>): Promise<CallResult>;
  /** Approves exactly the terms that the ID names. Repeating it gives the same result, and never a second effect. */
  approve(id: string, options: ApproveOptions): Promise<CallResult>;
  /**
   * Drops terms, so that they can no longer be approved. Gives false if that is too late: their approval has been
   * sent, and the Company cannot be asked to stop, or has not said that it did.
   */
  reject(id: string): Promise<boolean>;
  /** The terms that wait for the User, oldest first. */
  pendingApprovals(): Promise<PendingApproval[]>;
  /** The calls whose outcome is not known, oldest first, including any that are on their way just now. */
  unknownCalls(): Promise<UnknownCall[]>;
  /** Tries again to learn what came of an `unknown` call, as far as that is safe. */
  resume(id: string): Promise<CallResult>;
  /**
   * Ends an `unknown` call whose outcome you found out in another way, such as by reading the order. While
   * a copy of it is on its way, this changes nothing and gives `unknown`.
   */
  settle(id: string, outcome: "done" | "never"): Promise<CallResult>;
  /** Stores a standing instruction, on which `call` approves the terms that it covers. The Company must offer Operations. */
  instruct(options: InstructionOptions): Promise<Instruction>;
  /** Oldest first, including those that have expired or are used up. */
  instructions(): Promise<Instruction[]>;
  /** Deletes an instruction, so that no approval is made on it from now on. Gives false if there is no such one. */
  withdraw(id: string): Promise<boolean>;
  /** The decisions of two years, newest first, 100 by default. For the next page, `before` is the last entry's ID. */
  ledger(page?: { limit?: number | undefined; before?: string | undefined }): Promise<LedgerEntry[]>;
}
