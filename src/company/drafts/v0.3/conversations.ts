import type { WireMessage } from "../../../protocol/conversations.ts";
import { OPERATIONS, wireOperation } from "../../../protocol/operations.ts";
import type { ConversationFormat } from "../../conversations/format.ts";
import { statusFormat } from "../shared/conversations.ts";
import { withSummary } from "../shared/summaries.ts";

/** 8. */
export const CONVERSATIONS: ConversationFormat = statusFormat(toMessage);

/** 8.4. The message may have been written for an Agent of a later version. */
function toMessage(message: WireMessage): object {
  const plain = { ...message, as_of_request: undefined, as_of_cursor: undefined };
  const content = message.role === "company" ? message.extensions?.[OPERATIONS] : undefined;
  if (!content) return plain;
  const { data: operation } = wireOperation.safeParse(content.operation);
  const extensions = { ...message.extensions, [OPERATIONS]: operation && { operation: withSummary(operation) } };
  return { ...plain, extensions };
}
