import type { ModelMessage } from "ai";

/** A model may write only a line break before it calls a tool, and Anthropic refuses a prompt that has such a text. */
export function withoutBlankText(messages: ModelMessage[]): ModelMessage[] {
  return messages.flatMap((message): ModelMessage[] => {
    if (message.role !== "assistant") return [message];
    if (typeof message.content === "string") return message.content.trim() ? [message] : [];
    const content = message.content.filter((part) => part.type !== "text" || part.text.trim());
    return content.length > 0 ? [{ ...message, content }] : [];
  });
}
