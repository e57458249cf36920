import type { Outgoing } from "../../protocol/messages.ts";
import { bodyOf, type Reportable } from "../actions/answers.ts";
import { jsonText, NO_STORE } from "../http/responses.ts";

/** The pipeline's answer in the form of 7 and of Operations 4 and 6. */
export function toResponse(answer: Reportable): Outgoing {
  if (answer.kind === "tracked") return jsonText(bodyOf(answer), 202);
  if (answer.kind !== "done") return jsonText(bodyOf(answer), answer.kind === "refused" ? answer.status : 403);
  return answer.result === undefined ? new Response(null, { status: 204, headers: NO_STORE }) : jsonText(answer.result);
}
