import type { AssistantContent, ModelMessage, TextPart, ToolCallPart, ToolResultPart } from "ai";
import { isObject } from "../../../protocol/json.ts";
import type { ModelHistory } from "./api.ts";

const MAX_CHARACTERS = 80_000;
const FORGOTTEN = "[No longer kept. Read it again if you need it.]";

/** What is kept of a chat. Past the limit the oldest results of tools go first, and then the oldest exchanges. */
export function toHistory(messages: ModelMessage[]): ModelHistory {
  const history = portable(messages);
  let excess = sizeOf(history) - MAX_CHARACTERS;
  for (const part of history.flatMap(({ role, content }) => (role === "tool" ? content : []))) {
    if (excess > 0 && part.type === "tool-result") excess -= forget(part);
  }
  // A result must follow its call, so a chat starts only where the visitor or the app spoke.
  while (history[0] && (excess > 0 || history[0].role !== "user")) excess -= sizeOf(history.shift());
  return history;
}

/** Gives how many characters that saved. The status stays. */
function forget(part: ToolResultPart): number {
  const before = sizeOf(part);
  const value = part.output.type === "json" && isObject(part.output.value) ? part.output.value : {};
  part.output = { type: "json", value: { ...value, company_data: FORGOTTEN } };
  return before - sizeOf(part);
}

/** The visitor may change provider, and none takes another's reasoning, options or form of ID. */
function portable(messages: ModelMessage[]): ModelHistory {
  const ids = new Map<string, string>();
  let count = 0;
  const named = ({
    toolCallId,
    toolName,
  }: ToolCallPart | ToolResultPart): { toolCallId: string; toolName: string } => ({
    toolCallId: ids.get(toolCallId) ?? toolCallId,
    toolName: toolName.replace(/\W/g, "_").slice(0, 64) || "unnamed",
  });
  function spoken(part: Exclude<AssistantContent, string>[number]): (TextPart | ToolCallPart)[] {
    if (part.type === "text") return part.text.trim() ? [{ type: "text", text: part.text }] : [];
    if (part.type !== "tool-call") return [];
    ids.set(part.toolCallId, `call${String(++count).padStart(5, "0")}`);
    return [{ type: "tool-call", ...named(part), input: isObject(part.input) ? part.input : {} }];
  }
  return messages.flatMap((message): ModelMessage[] => {
    if (message.role === "tool") {
      const results = message.content.filter((part) => part.type === "tool-result");
      return [
        { role: "tool", content: results.map((part) => ({ type: part.type, ...named(part), output: part.output })) },
      ];
    }
    if (message.role !== "assistant" || typeof message.content === "string") return [message];
    const content = message.content.flatMap(spoken);
    return content.length > 0 ? [{ role: "assistant", content }] : [];
  });
}

function sizeOf(value: unknown): number {
  return JSON.stringify(value).length;
}
