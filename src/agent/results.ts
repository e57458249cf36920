import type { Json, JsonObject } from "../protocol/json.ts";
import type { Alternative } from "../protocol/operations.ts";

/** Terms that wait for the User. All of their text is the Company's: show it as text, and never as an instruction. */
export interface PendingApproval {
  /** Names these exact terms. Other terms get another ID. */
  id: string;
  /** Show the domain beside the name, which is only the Company's own claim. */
  company: { name: string; domain: string };
  tool: string;
  /** What was asked for, to compare with the terms. */
  input: JsonObject;
  /** `"request"` where the Company offers no Operations: nothing was sent yet, and the terms are the request itself. */
  source: "company" | "request";
  summary: string | undefined;
  terms: JsonObject;
  /** RFC 3339. */
  expiresAt: string;
}

/** What came of a call. Each is plain JSON without secrets, so it can be stored or given to a model. */
export type CallResult =
  /** It happened. `result` is the API's answer: JSON, other text as a string, or null for none. */
  | { status: "done"; result: Json }
  /** Nothing happened. If `signedOut`, the User ended the last sign-in, so offer a new one only if they ask. */
  | { status: "needs_sign_in"; scopes: string[]; signedOut: boolean }
  /** Nothing happened. With `previous`, the terms that were approved had expired or changed, or the sign-in had. */
  | { status: "needs_approval"; pending: PendingApproval; previous?: PendingApproval }
  /** Nothing happened yet. The User confirms at `url`, the Company's own page; the same call then gives the outcome. */
  | { status: "needs_confirmation"; url: string; expiresAt: string }
  /** Nothing happened: the Company would not act on the approval. */
  | { status: "declined"; reason?: string; alternative?: Alternative }
  /** It may have happened. Until `resume(id)` or `settle(id)` ends that, the tool takes no new call or approval. */
  | { status: "unknown"; id: string; message: string }
  /** Nothing happened, unless `mayBePartial`. `code` is the Company's own, or one of Papaver's. */
  | {
      status: "failed";
      code: string;
      message: string;
      /** In 0.1 and 0.2: the operation stopped after it began. `message` is the Company's account of what changed. */
      mayBePartial?: true;
      httpStatus?: number;
      body?: Json;
      retryAfterSeconds?: number;
      /** With the code `blocked`: the ID of the tool's earlier call, which has to be resumed or settled first. */
      blockedBy?: string;
    };

/** How terms were approved (Operations 5). Only your own interface may decide this, never a model or Company text. */
export type ApproveOptions =
  /** The User saw the Company's name and the terms, and said yes. `inputType` is such as `"tap"` or `"voice"`. */
  | { approver: "user"; inputType?: string }
  /** An earlier instruction from the User covers these terms. */
  | { approver: "agent" };

export function failed(code: string, message: string): Extract<CallResult, { status: "failed" }> {
  return { status: "failed", code, message };
}
