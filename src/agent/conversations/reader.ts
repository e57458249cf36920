import type { WireState } from "../../protocol/conversations.ts";
import { SECOND, sleep } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import { failed } from "../results.ts";
import type { DeliveryOptions } from "../sessions/delivery.ts";
import type { ConversationFailure, ConversationState } from "./api.ts";
import { type Exchange, exchange, findEndpoint, NOT_OFFERED, requestTo } from "./endpoint.ts";
import { remember } from "./recent.ts";
import type { Position } from "./records.ts";
import type { ReadEvent, ReadPage } from "./wire.ts";

/** Of one result, so that a Company that always has more cannot hold a call or fill the memory. */
const MAX_PAGES = 100;
const MAX_EVENTS = 10_000;

const OPENING_STATE: WireState = { handoff: "none", responder: "agent", closed: false };

/** What was read in one go. */
export type Reading = { events: ReadEvent[] } & (
  | { state: ConversationState; failure?: undefined }
  | { state?: undefined; failure: ConversationFailure }
);

/** Reads one conversation from a position, which it moves only in memory (8.5). */
export class Reader {
  readonly link: Link;
  readonly conversationId: string;
  /** Whether the last read was. */
  signedIn = false;
  /** Whether the Company had dropped events, so that some may have been missed. */
  hasGap = false;
  readonly #handled: Set<string>;
  #cursor: string | undefined;
  /** The last cursor that the Company did not know. */
  #refused: string | undefined;
  #state: WireState;

  constructor(link: Link, conversationId: string, { cursor, handled, state = OPENING_STATE }: Position) {
    this.link = link;
    this.conversationId = conversationId;
    this.#cursor = cursor;
    this.#state = state;
    this.#handled = new Set(handled);
  }

  get position(): Position {
    return { cursor: this.#cursor, handled: [...this.#handled], state: this.#state };
  }

  /** Moves past an event, and gives it if it is new. A change of `working` alone is no event to the app (8.7). */
  take(event: ReadEvent): ReadEvent | undefined {
    const { id } = event;
    this.#cursor = id;
    if (this.#handled.has(id)) return undefined;
    remember(this.#handled, id, 2 * MAX_EVENTS);
    if (event.type !== "state") return event;
    const { handoff, responder, closed, working } = event;
    const before = this.#state;
    this.#state = { handoff, responder, closed };
    const isSame = before.handoff === handoff && before.responder === responder && before.closed === closed;
    return isSame && working !== undefined ? { id, type: "skipped" } : { id, type: "state", ...this.#state };
  }

  /** Reads until there is no more and the reply `isWhole`, or the time is up. */
  async read(seconds: number, isWhole: (state: ConversationState, events: ReadEvent[]) => boolean): Promise<Reading> {
    const endsAt = Date.now() + seconds * SECOND;
    const events: ReadEvent[] = [];
    const pacer = new Pacer();
    // The first read is not held, since the reply may be whole already.
    for (let wait = 0, pages = 0; pages < MAX_PAGES && events.length < MAX_EVENTS; ) {
      const { page, failure } = pageIn(this.link, await this.request(wait));
      if (!page) return { events, failure };
      const fresh = page.events.flatMap((event) => this.take(event) ?? []);
      for (const event of fresh) events.push(event);
      this.#cursor = page.cursor ?? this.#cursor;
      if (page.has_more) {
        [wait, pages] = [0, pages + 1];
        continue;
      }
      const { working, handoff, responder, closed } = page;
      const state = { working, handoff, responder, closed };
      if (closed || isWhole(state, events) || Date.now() >= endsAt) return { events, state };
      if (wait > 0) await pacer.after(fresh.length > 0);
      const left = Math.max(1, Math.ceil((endsAt - Date.now()) / SECOND));
      // If `working` ends between two reads, nothing wakes the second. So holds start short, and again after news.
      wait = working ? Math.min(left, fresh.length > 0 ? 1 : 2 * wait || 1) : left;
    }
    return { events, failure: failed("too_many_events", "There are more events than one result holds. Read again.") };
  }

  /** One read. With `send` it asks for a stream (8.6). */
  async request(wait: number, send?: DeliveryOptions["send"]): Promise<Exchange> {
    const endpoint = findEndpoint(this.link)?.endpoint;
    if (!endpoint) return { failure: NOT_OFFERED, inDoubt: false, signedIn: false };
    const cursor = this.#cursor;
    // The answer must come well within the time that we allow a request.
    const held = Math.min(wait, Math.floor((this.link.agent.settings.limits.requestSeconds * 2) / 3));
    // A Company that does not stream knows only `cursor`, so that is always sent.
    const request = requestTo(endpoint, `${this.conversationId}/events`, {
      cursor,
      wait: held ? `${held}` : undefined,
    });
    const streaming = {
      accept: "text/event-stream, application/json;q=0.9",
      ...(cursor && { "last-event-id": cursor }),
    };
    const answer = await exchange(this.link, send ? { ...request, headers: streaming } : request, { send });
    this.signedIn = answer.signedIn;
    const code = answer.failure?.status === "failed" && answer.failure.code;
    if (!cursor || (code !== "cursor_expired" && code !== "invalid_cursor")) return answer;
    // Starting again has led to the very cursor that was refused, and would do so for ever.
    if (cursor === this.#refused) return answer;
    this.#refused = cursor;
    this.link.trace.ok("events", "The Company no longer knows the cursor, so reading starts at the beginning");
    this.#cursor = undefined;
    this.hasGap = true;
    return this.request(wait, send);
  }
}

export function pageIn(
  { company }: Link,
  { members, failure }: Exchange,
): { page: ReadPage; failure?: undefined } | { page?: undefined; failure: ConversationFailure } {
  if (failure) return { failure };
  const page = company.dialect.conversations.readPage(members);
  return page ? { page } : { failure: failed("invalid_response", "The Company's answer is no list of events.") };
}

/** A Company may answer sooner than `wait` asks (8.5). That must not make a busy loop. */
export class Pacer {
  #gap = 0;
  #last = Date.now();

  async after(hadNews: boolean): Promise<void> {
    this.#gap = hadNews ? 0 : Math.min(2 * this.#gap + 25, 2 * SECOND);
    const left = this.#last + this.#gap - Date.now();
    if (left > 0) await sleep(left);
    this.#last = Date.now();
  }
}
