import { isObject, type Json } from "../../../../protocol/json.ts";
import { at, quote } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";
import { SINCE_0_2, TOKEN_VERSIONS } from "../../../versions.ts";
import { type Answer, describe } from "../../kit/answers.ts";
import { hasRequestIds } from "../../kit/conversations.ts";
import type { Visit } from "../../kit/visit.ts";

type Fields = Record<string, (value: Json | undefined) => boolean>;

const isText = (value: Json | undefined): boolean => typeof value === "string";
const isBoolean = (value: Json | undefined): boolean => typeof value === "boolean";
const oneOf =
  (...values: string[]) =>
  (value: Json | undefined): boolean =>
    typeof value === "string" && values.includes(value);

const responder = oneOf("agent", "human");
const RFC_3339 = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i;

function demandFields(json: Json | undefined, fields: Fields, where: string): void {
  for (const [name, isSound] of Object.entries(fields))
    demand(isSound(at(json, name)), `${where}, and its ${name} is ${quote(at(json, name))}.`);
}

/** 8.7: what a `state` event has. */
function stateFields(visit: Visit): Fields {
  if (hasRequestIds(visit)) return { handoff: oneOf("none", "pending"), responder, closed: isBoolean };
  return { status: oneOf("working", "idle", "queued", "closed"), responder };
}

export function demandState(visit: Visit, json: Json | undefined, where: string): void {
  demandFields(json, { ...stateFields(visit), ...(hasRequestIds(visit) && { working: isBoolean }) }, where);
}

/** 8.5. 0.1 does not say that `conversation_id` must be there. */
export function demandRead(visit: Visit, answer: Answer): void {
  const named = SINCE_0_2.includes(visit.version) && { conversation_id: isText };
  demandFields(answer.json, { ...named, events: Array.isArray, cursor: isText, has_more: isBoolean }, describe(answer));
  demandState(visit, answer.json, describe(answer));
}

export function demandEnvelope(event: Json): void {
  const isTime = (value: Json | undefined): boolean => typeof value === "string" && RFC_3339.test(value);
  demandFields(event, { id: isText, type: isText, created_at: isTime }, "A read gave an event");
}

/** 8.5 and 8.11. An event of another type may belong to an extension. */
export function demandPayload(visit: Visit, event: Json): void {
  const isSignInOnly = TOKEN_VERSIONS.includes(visit.version) && at(event, "error") === "sign_in_required";
  const byType = new Map<Json | undefined, Fields>([
    ["message", { message: isObject }],
    ["state", stateFields(visit)],
    ["authorization", isSignInOnly ? {} : { error: oneOf("insufficient_scope"), scope: isText }],
    ["user_requested", { reason: isText }],
    ["direct_opened", { conversation_id: isText }],
    ["direct_closed", { conversation_id: isText }],
  ]);
  const type = at(event, "type");
  demandFields(event, byType.get(type) ?? {}, `A read gave an event of type ${quote(type)}`);
}
