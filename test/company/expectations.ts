import { expect } from "vitest";
import type { Reply } from "../support/raw-agent.ts";

/** An origin that puts the test Company in public mode, where every request stays in this process. */
export const PUBLIC = { origin: "https://shop.example" };

/** A JSON error with this status and code, whose description keeps to RFC 6749 §5.2 and, if given, matches `says`. */
export function expectError(reply: Reply, status: number, error: string | undefined, says?: RegExp | string) {
  expect({ status: reply.status, error: reply.body?.error }, reply.text).toEqual({ status, error });
  expect(reply.body.error_description).toMatch(/^[\x20\x21\x23-\x5b\x5d-\x7e]+$/);
  if (says) expect(reply.body.error_description).toMatch(says);
}

export const times = <Value>(count: number, make: (index: number) => Promise<Value>) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Rows that leave out each of these claims, and give it each wrong type. */
export function spoiledClaims(types: Record<string, "string" | "number" | "object">) {
  return Object.entries(types).flatMap(([claim, type]) =>
    [undefined, null, [], type === "string" ? 7 : "7"].map(
      (value) => [`${claim} is ${JSON.stringify(value) ?? "missing"}`, claim, value] as const,
    ),
  );
}
