import { isObject, type JsonObject } from "../../../protocol/json.ts";
import { OPERATIONS } from "../../../protocol/operations.ts";
import type { ConversationFormat } from "../../conversations/format.ts";
import { conversationsByStatus } from "../shared/conversations.ts";

/** 7.10: a Direct Conversation starts with a message. The User has said nothing yet, so this is the Agent's (7.8). */
const USER_JOINS = {
  author: { type: "agent" },
  text: "The user has agreed to talk with you directly, and is here now.",
  context: { user_available: true },
};

const byStatus = conversationsByStatus(readMessage);

export const conversations: ConversationFormat = {
  ...byStatus,
  writeRequest({ user_requested_event_id: request, message = request && USER_JOINS, ...rest }) {
    return byStatus.writeRequest({ ...rest, message: isObject(message) && writeMessage(message) });
  },
};

/** 7.4. */
function writeMessage({ author, ...content }: JsonObject): JsonObject {
  return { sender: isObject(author) && author.type === "human" ? "human" : "agent", ...content };
}

/** 7.4, 7.7 and Operations 4.3. Members are taken by name, since those of later versions mean nothing here (3.3). */
function readMessage({
  id = null,
  role = null,
  sender = null,
  text = null,
  data = null,
  operation = null,
}: JsonObject): JsonObject {
  return { id, role, author: { type: sender }, text, data, extensions: { [OPERATIONS]: { operation } } };
}
