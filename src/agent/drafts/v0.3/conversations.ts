import type { ConversationFormat } from "../../conversations/format.ts";
import { conversationsByStatus } from "../shared/conversations.ts";

/** Its messages have the members of 1.0. */
export const conversations: ConversationFormat = conversationsByStatus((message) => message);
