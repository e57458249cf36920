import { randomId } from "../../../protocol/ids.ts";
import type { Json, JsonObject } from "../../../protocol/json.ts";
import { at, objectAt } from "../../values.ts";
import { HEADER_VERSIONS, TOKEN_VERSIONS, type Version } from "../../versions.ts";
import type { Exchange } from "../exchange.ts";
import { type Answer, ok, refusal } from "./answers.ts";

/** A Company Agent that answers at once. It gives one event in each read, so that the Agent has to use its cursor. */
export class Desk {
  /** The events of each conversation. */
  readonly conversations = new Map<string, JsonObject[]>();
  /** Events that come before each reply. */
  readonly preamble: JsonObject[] = [];
  readonly #version: Version;
  readonly #accepted = new Map<Json | undefined, string>();
  readonly #closed = new Set<string>();

  constructor(version: Version) {
    this.#version = version;
  }

  /** What makes a POST safe to repeat. Before 0.4 it is the message's own ID. */
  requestIdOf({ json }: Exchange): Json | undefined {
    return HEADER_VERSIONS.includes(this.#version) ? json.id : at(json, "message", "id");
  }

  answer(seen: Exchange): Answer {
    const [, , named, verb] = seen.url.pathname.split("/");
    if (named !== undefined && !this.conversations.has(named)) return refusal(404, "conversation_not_found");
    if (seen.method === "GET") return named && verb === "events" ? this.#read(seen, named, 200) : { status: 405 };
    const id = named && verb !== "messages" ? named : this.#accept(seen, named);
    if (verb === "close") this.#closed.add(id);
    const isCurrent = HEADER_VERSIONS.includes(this.#version);
    const status = named ? (verb === "close" && !isCurrent ? 200 : 202) : 201;
    if (seen.url.searchParams.has("wait")) return this.#read(seen, id, status);
    return ok({ conversation_id: id, ...(isCurrent ? {} : this.#state(id)) }, status);
  }

  #accept(seen: Exchange, id = randomId("cnv")): string {
    const requestId = this.requestIdOf(seen);
    const first = this.#accepted.get(requestId);
    if (first) return first;
    this.#accepted.set(requestId, id);
    const author: JsonObject = TOKEN_VERSIONS.includes(this.#version)
      ? { sender: "agent" }
      : { author: { type: "agent" } };
    const events: JsonObject[] = [
      { type: "message", message: { ...objectAt(seen.json, "message"), id: requestId ?? null, role: "user" } },
      ...this.preamble,
      { type: "message", message: { id: randomId("msg"), role: "company", ...author, text: "Yes, every day." } },
    ];
    const stamped = events.map((event) => ({ id: randomId("evt"), created_at: new Date().toISOString(), ...event }));
    this.conversations.set(id, [...(this.conversations.get(id) ?? []), ...stamped]);
    return id;
  }

  #read(seen: Exchange, id: string, status: number): Answer {
    const all = this.conversations.get(id) ?? [];
    const cursor = cursorOf(seen);
    const next = all.findIndex((event) => event.id === cursor) + 1;
    if (cursor !== null && next === 0) return refusal(400, "invalid_cursor");
    const events = all.slice(next, next + 1);
    const page = { conversation_id: id, events, cursor: events[0]?.id ?? cursor, has_more: next + 1 < all.length };
    return ok({ ...page, ...this.#state(id) }, status);
  }

  #state(id: string): JsonObject {
    const closed = this.#closed.has(id);
    return HEADER_VERSIONS.includes(this.#version)
      ? { working: false, handoff: "none", responder: "agent", closed }
      : { status: closed ? "closed" : "idle", responder: "agent" };
  }
}

export function cursorOf({ headers, url }: Exchange): string | null {
  return headers.get("last-event-id") || url.searchParams.get("cursor") || null;
}
