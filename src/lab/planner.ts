import type { Json, JsonObject } from "../protocol/json.ts";

/** What to do about a sentence. */
export type Plan = { kind: "change"; tool: string; input: JsonObject } | { kind: "say"; text: string };

/** Calls one of the store's read-only tools. It throws, and so ends the plan, if that needs a sign-in or fails. */
export type Read = (tool: string, input?: JsonObject) => Promise<Json>;

/**
 * Turns a sentence into a call of one store's tools, with no model. It knows the store only by what `read` gives, so
 * the playground's scripted Personal Agent and the store's own Company Agent can both use it.
 */
export interface Planner {
  /** Requests that it understands, as do their close variants. */
  samples: readonly string[];
  /** How surely a sentence is meant for this store: 0 if not, 1 if it could be, 2 if it names what only this one has. */
  rate(sentence: string): 0 | 1 | 2;
  /** It changes nothing itself, and says what it can do where it would have to guess. */
  plan(sentence: string, read: Read, now: number): Promise<Plan>;
}

export function say(text: string): Plan {
  return { kind: "say", text };
}
