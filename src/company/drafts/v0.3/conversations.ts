import type { WireMessage } from "../../../protocol/conversations.ts";
import { randomId } from "../../../protocol/ids.ts";
import { isObject, type Json } from "../../../protocol/json.ts";
import { OPERATIONS, wireOperation } from "../../../protocol/operations.ts";
import type { LoggedBody, State } from "../../conversations/family.ts";
import type { ConversationFormat } from "../../conversations/format.ts";
import type { RequestKind } from "../../conversations/requests.ts";
import { withSummary } from "./operations.ts";

/** 8. */
export const CONVERSATIONS: ConversationFormat = {
  statuses: { start: 201, messages: 202, handoff: 202, close: 200 },
  fromBody,
  handsOffAtOnce: true,
  acknowledgesWithState: true,
  showsWorking: true,
  toEvent,
  toState,
};

/** 8.3: only a message has an ID. The other requests need none, since repeating them changes nothing. */
function fromBody(kind: RequestKind, body: Json): Json {
  if (!isObject(body)) return body;
  const { message } = body;
  const hasMessage = (kind === "start" || kind === "messages") && isObject(message);
  return { ...body, id: hasMessage ? (message.id ?? null) : randomId("req") };
}

/** 8.7. */
function toState({ closed, handoff, working, responder }: State): object {
  const status = closed ? "closed" : handoff === "pending" ? "queued" : working ? "working" : "idle";
  return { status, responder };
}

function toEvent(body: LoggedBody): object | undefined {
  switch (body.type) {
    case "working":
      // The status is `queued` whether or not the Company is working.
      return body.handoff === "pending" ? undefined : { type: "state", ...toState(body) };
    case "state":
      return { type: "state", ...toState(body) };
    case "message":
      return { ...body, message: toMessage(body.message) };
    default:
      return body;
  }
}

/** 8.4. The message may have been written for an Agent of a later version. */
function toMessage(message: WireMessage): object {
  const plain = { ...message, as_of_request: undefined, as_of_cursor: undefined };
  const content = message.role === "company" ? message.extensions?.[OPERATIONS] : undefined;
  if (!content) return plain;
  const { data: operation } = wireOperation.safeParse(content.operation);
  const extensions = { ...message.extensions, [OPERATIONS]: operation && { operation: withSummary(operation) } };
  return { ...plain, extensions };
}
