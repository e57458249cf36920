import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";
import { CORE_CONVERSATIONS, type ConversationFormat } from "../../conversations/format.ts";
import type { ReadEvent } from "../../conversations/wire.ts";

/* Section numbers are those of Spec 0.3. In 0.1 and 0.2, section 8 is section 7. */

const AT_REST = ["idle", "queued", "closed"];

/** The conversations of the drafts that have one `status`. `readMessage` gives a message the members of 1.0. */
export function conversationsByStatus(readMessage: (message: JsonObject) => JsonObject): ConversationFormat {
  function readEvent(given: Json): ReadEvent | undefined {
    if (!isObject(given)) return undefined;
    if (isObject(given.message) && given.type === "message")
      return CORE_CONVERSATIONS.readEvent({ ...given, message: readMessage(given.message) });
    if (given.type !== "state") return CORE_CONVERSATIONS.readEvent(given);
    const state = stateIn(given);
    const event = CORE_CONVERSATIONS.readEvent({ ...given, ...state });
    return event?.type === "state" ? { ...event, working: state.working } : event;
  }

  return {
    // 8.9: only closing withdraws a handoff.
    paths: ["messages", "handoff", "close"],
    clearsContext: false,
    opensWithWorking: false,
    // 8.3: only a message has an ID. The other requests change nothing when they are repeated (8.9, 8.10, 8.12).
    writeRequest: ({ id, message, ...rest }) => (isObject(message) ? { ...rest, message: { id, ...message } } : rest),
    readPage(members) {
      const { events } = members;
      const page = CORE_CONVERSATIONS.readPage({ ...members, ...stateIn(members), events: [] });
      if (!page || !Array.isArray(events) || typeof members.status !== "string") return undefined;
      return { ...page, events: events.flatMap((each) => readEvent(each) ?? []) };
    },
    readEvent,
  };
}

/** 8.7: one `status` stands for three members, and one that is not known counts as `working`. */
function stateIn({ status }: JsonObject): { working: boolean; handoff: string; closed: boolean } {
  return {
    working: !AT_REST.some((known) => known === status),
    handoff: status === "queued" ? "pending" : "none",
    closed: status === "closed",
  };
}
