import type { JsonObject } from "../../../protocol/json.ts";

/** What a test Company answers. */
export interface Answer {
  status: number;
  body?: JsonObject;
  headers?: Record<string, string>;
}

/** The connection is cut, with nothing sent. */
export const DROPPED: Answer = { status: 0 };

export function ok(body: JsonObject, status = 200): Answer {
  return { status, body };
}

export function refusal(status: number, error: string, members: JsonObject = {}): Answer {
  return { status, body: { error, ...members } };
}

export function redirect(location: string, status = 302): Answer {
  return { status, headers: { location } };
}

export function later(status: 429 | 503): Answer {
  return { ...refusal(status, status === 429 ? "rate_limited" : "unavailable"), headers: { "retry-after": "1" } };
}

export function challenge(status: number, scheme: string, parameters: Record<string, string>): Answer {
  const listed = Object.entries(parameters).map(([name, value]) => `${name}="${value}"`);
  return { status, headers: { "www-authenticate": `${scheme} ${listed.join(", ")}` } };
}
