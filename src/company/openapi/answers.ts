import { bodyOf, type Reportable } from "../actions/answers.ts";
import { json, NO_STORE } from "../http/responses.ts";

/** The pipeline's answer in the form of 7 and of Operations 4 and 6. */
export function toResponse(answer: Reportable): Response {
  if (answer.kind === "tracked") return json(bodyOf(answer), 202);
  if (answer.kind !== "done") return json(bodyOf(answer), answer.kind === "refused" ? answer.status : 403);
  return answer.result === undefined ? new Response(null, { status: 204, headers: NO_STORE }) : json(answer.result);
}
