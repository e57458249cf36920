import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";
import type { ReadEvent } from "../../conversations/wire.ts";
import { CORE, type Dialect } from "../../dialect.ts";

const AT_REST = ["idle", "queued", "closed"];

export const conversations: Dialect["conversations"] = {
  // 8.9: only closing withdraws a handoff.
  paths: ["messages", "handoff", "close"],
  clearsContext: false,
  opensWithWorking: false,
  // 8.3: only a message has an ID. The other requests change nothing when they are repeated (8.9, 8.10, 8.12).
  writeRequest: ({ id, message, ...rest }) => (isObject(message) ? { ...rest, message: { id, ...message } } : rest),
  readPage(members) {
    const { events } = members;
    const page = CORE.conversations.readPage({ ...members, ...stateIn(members), events: [] });
    if (!page || !Array.isArray(events) || typeof members.status !== "string") return undefined;
    return { ...page, events: events.flatMap((each) => readEvent(each) ?? []) };
  },
  readEvent,
};

function readEvent(given: Json): ReadEvent | undefined {
  if (!isObject(given) || given.type !== "state") return CORE.conversations.readEvent(given);
  const state = stateIn(given);
  const event = CORE.conversations.readEvent({ ...given, ...state });
  return event?.type === "state" ? { ...event, working: state.working } : event;
}

/** 8.7: one `status` stands for three members, and one that is not known counts as `working`. */
function stateIn({ status }: JsonObject): { working: boolean; handoff: string; closed: boolean } {
  return {
    working: !AT_REST.some((known) => known === status),
    handoff: status === "queued" ? "pending" : "none",
    closed: status === "closed",
  };
}
