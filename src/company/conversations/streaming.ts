import { type Source, StreamedResponse } from "../../protocol/messages.ts";
import { MINUTE, READER_PATIENCE, SECOND } from "../../protocol/time.ts";
import type { Tracer } from "../../protocol/trace.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { NO_STORE } from "../http/responses.ts";
import type { Pass } from "../sessions/pass.ts";
import { noSuchConversation } from "./access.ts";
import { LOGGED_TYPES } from "./cursors.ts";
import { Framer } from "./frames.ts";
import { openRead } from "./open-reads.ts";
import { type Reader, readStretch } from "./reading.ts";
import type { Watch } from "./watch.ts";

/** Then the Agent reconnects, with a new Session JWT and a token that is checked afresh. */
const STREAM_LIFETIME = 5 * MINUTE;
const HEARTBEAT = { text: ":\n\n", every: 15 * SECOND };
/** D1 allows a request 1,000 queries. A stream makes up to four a second while it waits, and about four for each read. */
const SERVERLESS = { lifetime: MINUTE, reads: 100 };
const HEADERS = { "content-type": "text/event-stream", "x-accel-buffering": "no", ...NO_STORE };

/** 8.6. The stream is pulled, so a slow reader holds no more than one page, and only for a while. */
export function streamEvents(exchange: Exchange, pass: Pass, id: string, after: number): StreamedResponse {
  return new StreamedResponse(new EventStream(exchange, pass, id, after), HEADERS, HEARTBEAT);
}

/** A process holds thousands of these for minutes, so one that waits keeps neither its request nor what it has read. */
class EventStream implements Source<string> {
  readonly #reader: Reader;
  readonly #id: string;
  readonly #trace: Tracer;
  readonly #framer: Framer;
  readonly #leave: () => void;
  readonly #releaseHost: (() => void) | undefined;
  readonly #endsAt: number;
  #after: number;
  #readsLeft: number;
  /** Begun by the first read. */
  #watch: Watch | undefined;
  #hasMore = true;
  #isComplete = false;
  #isReading = false;
  #isCancelled = false;
  #patience: ReturnType<typeof setTimeout> | undefined;

  constructor(exchange: Exchange, pass: Pass, id: string, after: number) {
    const { company, edition, trace } = exchange;
    this.#leave = openRead(exchange, pass.caller, STREAM_LIFETIME + READER_PATIENCE);
    const host = holdHost(exchange);
    const { lifetime, reads } = host ? SERVERLESS : { lifetime: STREAM_LIFETIME, reads: Infinity };
    // The status has been sent by then. The Agent learns the reason for a refusal when it reconnects.
    this.#reader = { company, edition, pass, waitUntil: host?.waitUntil, refusal: noSuchConversation };
    this.#id = id;
    this.#trace = trace;
    this.#framer = new Framer(edition.conversations);
    this.#releaseHost = host?.release;
    this.#endsAt = Date.now() + lifetime;
    this.#after = after;
    this.#readsLeft = reads;
    this.#awaitReader();
  }

  async read(): ReturnType<Source<string>["read"]> {
    if (!this.#isOpen()) return this.#end();
    clearTimeout(this.#patience);
    this.#patience = undefined;
    this.#isReading = true;
    this.#watch ??= this.#reader.company.readers.watch(this.#id, true);
    let text = "";
    try {
      while (!text && this.#isOpen()) {
        const mustRead = this.#hasMore || (await this.#watch.next(this.#endsAt - Date.now()));
        if (this.#isOpen()) text = await this.#next(this.#watch, mustRead);
      }
    } catch (error) {
      if (!(error instanceof ProtocolError)) this.#trace.fault(error);
    }
    this.#isReading = false;
    if (!text || this.#isCancelled) return this.#end();
    this.#awaitReader();
    return { value: text };
  }

  async cancel(): Promise<void> {
    this.#isCancelled = true;
    this.#leave();
    this.#watch?.stir();
    // Once released, a serverless host drops the request, so a read that is under way must end first.
    if (!this.#isReading) this.#end();
  }

  #isOpen(): boolean {
    const isOver = this.#isCancelled || this.#isComplete || this.#reader.company.readers.isClosed;
    return !isOver && Date.now() < this.#endsAt;
  }

  /** What there is to send now, which may be nothing. */
  async #next(watch: Watch, mustRead: boolean): Promise<string> {
    const text = mustRead ? await this.#frameNews(watch) : this.#framer.pieces(watch.takeDeltas());
    const { company, pass } = this.#reader;
    // A reader that is signed out has no sign-in whose end would stop it.
    if (text && (await company.blocklist.has(pass.caller.agent))) throw noSuchConversation();
    return text;
  }

  async #frameNews(watch: Watch): Promise<string> {
    const stretch = await readStretch(this.#reader, this.#id, this.#after, LOGGED_TYPES, watch);
    const { conversation, entries, hasMore } = stretch;
    this.#after = entries.at(-1)?.seq ?? this.#after;
    this.#hasMore = hasMore;
    this.#isComplete = (conversation.closed && !hasMore) || --this.#readsLeft === 0;
    return this.#framer.frame(stretch, hasMore ? [] : watch.takeDeltas());
  }

  #awaitReader(): void {
    this.#patience = setTimeout(() => this.cancel(), READER_PATIENCE);
    Object(this.#patience).unref?.();
  }

  #end(): { done: true } {
    this.#isComplete = true;
    clearTimeout(this.#patience);
    this.#leave();
    if (this.#watch) this.#reader.company.readers.unwatch(this.#id, this.#watch);
    this.#releaseHost?.();
    return { done: true };
  }
}

/**
 * Keeps a serverless host at work until `release`, and then until what the stream set going is done. The host is asked
 * once and at once, since some take work only from within the request's handler, which a stream outlasts.
 */
function holdHost({ waitUntil, trace }: Exchange): (Pick<Exchange, "waitUntil"> & { release(): void }) | undefined {
  if (!waitUntil) return undefined;
  const pending: Promise<unknown>[] = [];
  const { promise: released, resolve: release } = Promise.withResolvers<void>();
  try {
    waitUntil(released.then(() => Promise.allSettled(pending)));
  } catch (error) {
    trace.fault(error);
  }
  return { waitUntil: (work) => void pending.push(work), release };
}
