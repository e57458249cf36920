import type { JsonObject } from "../../protocol/json.ts";
import type { WireApproval, WireOperation } from "../../protocol/operations.ts";
import type { Tracer } from "../../protocol/trace.ts";
import type { Extensions } from "../../protocol/versions.ts";
import type { Outcome } from "../../storage/company/operations.ts";
import type { Caller } from "../caller.ts";
import type { Context } from "../context.ts";
import type { RequestContext } from "../options.ts";
import type { Edition } from "../settings/versions.ts";
import type { Decline } from "./action.ts";
import type { Definition } from "./definition.ts";
import { Refusal } from "./signals.ts";

/** What a channel hands to the pipeline, once it has identified the caller. */
export interface Invocation {
  company: Context;
  edition: Edition;
  trace: Tracer;
  waitUntil: RequestContext["waitUntil"];
  /** The caller's network. A turn of a conversation has none. */
  source?: string;
  /** An operation is approved only through the channel that returned it. */
  channel: string;
  caller: Caller;
  action: Definition;
  extensions: Extensions;
  idempotencyKey?: string | undefined;
  grantId?: string | undefined;
  /** Whether a caller that does not declare Operations is sent to our own page, and not refused. */
  confirmsUndeclared?: boolean;
  /** Makes a request for confirmation a new one, even if the same was asked before. */
  requestSalt?: string | undefined;
  /** A website operation's approval is checked and recorded at one request, and used at another (Operations 6). */
  stage?: "record" | "recorded";
  /** Aborted once the caller has been told that this failed. No operation is claimed after that. */
  signal?: AbortSignal;
  /** Both are read only when their turn comes, so that a malformed one cannot hide an earlier check's answer. */
  readInput(): JsonObject;
  readApproval(): WireApproval | undefined;
}

/** What the pipeline hands back, for the channel to put in its own form. */
export type Answer =
  | Outcome
  | { kind: "needs_scopes"; scopes: readonly string[] }
  | { kind: "needs_extension"; extension: string }
  | { kind: "needs_approval"; operation: WireOperation }
  | { kind: "needs_confirmation"; url: string; operation: WireOperation }
  | ({ kind: "declined"; approval: WireApproval } & Decline)
  | { kind: "unsettled"; operationId: string }
  | Tracked;

/** An operation that its Agent confirms and follows at an endpoint, and not by repeating the request. */
export interface Tracked {
  kind: "tracked";
  /** In its version's form. */
  operation: { summary: string; terms: JsonObject; url?: string | undefined };
  isConfirmed: boolean;
  /** The summary, and what is to happen next. */
  text: string;
}

/** For a channel or version that must give a reason, which `decline` need not. */
export function reasonForDecline({ reason }: Decline): string {
  return reason ?? "The Company declined this.";
}

/** The outcome that a {@link Refusal} stands for. Any other error is thrown on. */
export function outcomeOfRefusal(error: unknown): Outcome {
  if (!(error instanceof Refusal)) throw error;
  return { kind: "refused", status: error.status, code: error.code, message: error.message };
}
