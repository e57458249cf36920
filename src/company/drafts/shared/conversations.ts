import type { WireMessage } from "../../../protocol/conversations.ts";
import { randomId } from "../../../protocol/ids.ts";
import { isObject, type Json } from "../../../protocol/json.ts";
import type { State } from "../../conversations/family.ts";
import { CORE_FORMAT, type ConversationFormat, type Reading } from "../../conversations/format.ts";
import type { RequestKind } from "../../conversations/requests.ts";

/** The conversations of every draft that has one `status`. Those differ in how they write a message. */
export function statusFormat(toMessage: (message: WireMessage, reading: Reading) => object): ConversationFormat {
  return {
    statuses: { start: 201, messages: 202, handoff: 202, close: 200 },
    fromBody,
    handsOffAtOnce: true,
    acknowledgesWithState: true,
    repeatsResponses: true,
    showsWorking: true,
    isWorking: CORE_FORMAT.isWorking,
    toEvent(body, reading) {
      switch (body.type) {
        case "working":
          // The status is `queued` whether or not the Company is working.
          return body.handoff === "pending" ? undefined : { type: "state", ...toState(body) };
        case "state":
          return { type: "state", ...toState(body) };
        case "message":
          return { ...body, message: toMessage(body.message, reading) };
        default:
          return body;
      }
    },
    toState,
  };
}

/** Only a message has an ID. The other requests need none, since repeating them changes nothing. */
function fromBody(kind: RequestKind, body: Json): Json {
  if (!isObject(body)) return body;
  const { message } = body;
  const hasMessage = (kind === "start" || kind === "messages") && isObject(message);
  return { ...body, id: hasMessage ? (message.id ?? null) : randomId("req") };
}

function toState({ closed, handoff, working, responder }: State): object {
  const status = closed ? "closed" : handoff === "pending" ? "queued" : working ? "working" : "idle";
  return { status, responder };
}
