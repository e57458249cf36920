import { OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { EXTENSIONS_HEADER } from "../../protocol/versions.ts";
import type { Answer } from "../actions/invocation.ts";
import type { Caller } from "../caller.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { json, NO_STORE } from "../http/responses.ts";
import { scopesNeeded } from "../sessions/challenges.ts";

/** The pipeline's answer in the form of 7 and of Operations 4, 6 and 7. */
export function toResponse(exchange: Exchange, caller: Caller, answer: Answer): Response {
  switch (answer.kind) {
    case "done":
      return answer.result === undefined ? new Response(null, { status: 204, headers: NO_STORE }) : json(answer.result);
    case "refused":
      return json({ error: answer.code, error_description: answer.message }, answer.status);
    case "needs_approval":
      return json({ error: "approval_required", operation: answer.operation }, 403);
    case "declined": {
      const { approval, reason, alternative } = answer;
      const { operation_id, revision } = approval;
      return json({ error: "approval_declined", operation_id, revision, reason, alternative }, 403);
    }
    case "unsettled": {
      const error_description =
        "The action is under way, or its outcome is not known yet. Send the same approval again.";
      const body = { error: "outcome_unknown", error_description, operation_id: answer.operationId };
      return json(body, 503, { "retry-after": "1" });
    }
    case "needs_scopes":
      throw scopesNeeded(exchange, caller, answer.scopes);
    case "needs_extension": {
      const { extension } = answer;
      const description = `This action needs approval. Declare ${extension} version ${OPERATIONS_VERSION} in ${EXTENSIONS_HEADER}.`;
      throw new ProtocolError("version", 403, "extension_required", description, { members: { extension } });
    }
  }
}
