import { mediaType } from "../../../net/bodies.ts";
import { isObject, type Json, type JsonObject, parseJsonExactly } from "../../../protocol/json.ts";
import type { ApiReply } from "../../sessions/replies.ts";

/** A JSON-RPC response, without its envelope. */
export type Answer = { result: JsonObject; error?: undefined } | { result?: undefined; error: JsonObject };

/** The response to request `id`, sent as JSON or as one event of a stream. Whatever else the server says is passed over. */
export function findAnswer({ headers, body }: ApiReply, id: Json, maxDepth: number): Answer | undefined {
  const isStream = mediaType(headers) === "text/event-stream" && typeof body === "string";
  // `body` rather than `text`, since that has no secrets in it.
  for (const each of isStream ? eventData(body) : [body]) {
    const message = isStream ? readText(each as string, maxDepth) : each;
    if (!isObject(message) || message.id !== id) continue;
    if (isObject(message.result)) return { result: message.result };
    if (isObject(message.error)) return { error: message.error };
  }
  return undefined;
}

/** JSON if it parses, and else the text. */
export function readText(text: string, maxDepth: number): Json {
  try {
    return parseJsonExactly(text, { maxDepth });
  } catch {
    return text;
  }
}

/** The data of those Server-Sent Events that could be a response. */
function eventData(stream: string): string[] {
  const events = stream.replace(/\r\n?/g, "\n").split("\n\n");
  return events
    .filter((event) => event.includes('"id"'))
    .map((event) =>
      event
        .split("\n")
        .flatMap((line) => (line.startsWith("data:") ? line.slice(5) : []))
        .join("\n"),
    );
}
