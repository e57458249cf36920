import { TextResponse, webResponse } from "../../protocol/messages.ts";

export const NO_STORE = { "cache-control": "no-store" } as const;

export function json(body: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return webResponse(jsonText(body, status, headers));
}

/** The same for a route to return as it is, which spares `papaver/node` a stream. */
export function jsonText(body: unknown, status = 200, headers: Record<string, string> = {}): TextResponse {
  const all = { "content-type": "application/json", "x-content-type-options": "nosniff", ...NO_STORE, ...headers };
  return new TextResponse(JSON.stringify(body), status, all);
}

/** 303, so that a browser never repeats a form's content to the new URL (RFC 9700 §4.12). */
export function redirect(location: string | URL): Response {
  return new Response(null, { status: 303, headers: { location: String(location), ...NO_STORE } });
}
