import { CONFIRMATION_REQUIRED, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { EXTENSIONS_HEADER } from "../../protocol/versions.ts";
import type { Caller } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { scopesNeeded } from "../tokens/challenges.ts";
import type { Answer } from "./invocation.ts";

/* What the channels that answer in HTTP have in common. */

/** An answer that the channel puts in its own form. */
export type Reportable = Exclude<Answer, { kind: "needs_scopes" | "needs_extension" | "unsettled" }>;

/** Throws the answers that are errors of HTTP itself. */
export function reportable(exchange: Exchange, caller: Caller, answer: Answer): Reportable {
  switch (answer.kind) {
    case "needs_scopes":
      throw scopesNeeded(exchange, caller, answer.scopes);
    case "needs_extension": {
      const { extension } = answer;
      const description = `This action needs approval. Declare ${extension} version ${OPERATIONS_VERSION} in ${EXTENSIONS_HEADER}.`;
      throw new ProtocolError("version", 403, "extension_required", description, { members: { extension } });
    }
    case "unsettled": {
      const description = "The action is under way, or its outcome is not known yet. Send the same request again.";
      const extras = { members: { operation_id: answer.operationId }, headers: { "retry-after": "1" } };
      throw new ProtocolError("outcome", 503, "outcome_unknown", description, extras);
    }
    default:
      return answer;
  }
}

/** The JSON of an answer that is not a result (Operations 4 and 6). */
export function bodyOf(answer: Exclude<Reportable, { kind: "done" }>): object {
  switch (answer.kind) {
    case "refused":
      return { error: answer.code, error_description: answer.message, operation_id: answer.operationId };
    case "tracked":
      return { operation: answer.operation };
    case "needs_approval":
      return { error: "approval_required", operation: answer.operation };
    case "needs_confirmation": {
      // Not as an operation, since nobody but the customer can approve it.
      const { summary, terms, expires_at } = answer.operation;
      const error_description = "The User confirms this on the Company's own page. Then send the same request again.";
      return {
        error: CONFIRMATION_REQUIRED,
        error_description,
        confirmation_url: answer.url,
        summary,
        terms,
        expires_at,
      };
    }
    case "declined": {
      const { approval, reason, alternative } = answer;
      return {
        error: "approval_declined",
        operation_id: approval.operation_id,
        revision: approval.revision,
        reason,
        alternative,
      };
    }
  }
}
