import { createParser, type EventSourceMessage } from "eventsource-parser";
import { z } from "zod";
import type { StreamReply } from "../../net/network.ts";
import type { JsonObject } from "../../protocol/json.ts";
import { isPeerFailure } from "../failures.ts";
import { failed } from "../results.ts";
import { readApiReply } from "../sessions/replies.ts";
import type { ConversationFailure, StreamEvent } from "./api.ts";
import { handleEvent } from "./events.ts";
import { Pacer, pageIn, type Reader } from "./reader.ts";
import { remember } from "./recent.ts";
import { savePosition } from "./records.ts";
import { type ReadEvent, type ReadPage, wireId } from "./wire.ts";

type Items<End = void> = AsyncGenerator<StreamEvent, End>;

/** An answer, and what must not come back in it. */
interface Opened {
  reply: StreamReply;
  secrets: readonly (string | undefined)[];
}

/** For a Company that does not stream. */
const LONG_POLL = 30;
/** Messages in pieces at once. Any further one comes only whole. */
const MAX_UNFINISHED = 100;
const REMEMBERED_MESSAGES = 1000;

const delta = z.object({ message_id: wireId, text: z.string() });
const working = z.object({ working: z.boolean() });

/** 8.6: follows a conversation over as many connections as it takes. */
export class EventStream {
  readonly #reader: Reader;
  readonly #signal: AbortSignal;
  /** The messages of which pieces were given. */
  readonly #unfinished = new Set<string>();
  /** Those whose pieces are of no use: the whole has come, or some were missed. */
  readonly #finished = new Set<string>();
  #working: boolean | undefined;
  #isClosed = false;
  #hadNews = false;

  constructor(reader: Reader, signal: AbortSignal = new AbortController().signal) {
    this.#reader = reader;
    this.#signal = signal;
  }

  async *items(): Items {
    const pacer = new Pacer();
    for (let wait = 0; !this.#signal.aborted; wait = LONG_POLL) {
      this.#hadNews = false;
      const cause = yield* this.#connect(wait);
      if (this.#signal.aborted) return;
      yield* this.#dropPieces();
      if (cause) return yield { type: "interrupted", cause };
      if (this.#isClosed) return;
      await pacer.after(this.#hadNews);
    }
  }

  /** Gives why there is no point in connecting again, if so. */
  async *#connect(wait: number): Items<ConversationFailure | undefined> {
    const { link } = this.#reader;
    const { network, settings } = link.agent;
    // Where a stream would not say whether the Company is working, a read does.
    const lacksWorking = this.#working === undefined && !link.company.dialect.conversations.opensWithWorking;
    // Nor need the Company ever end the stream of a closed conversation.
    if (lacksWorking || this.#reader.position.state?.closed)
      return yield* this.#page(pageIn(link, await this.#reader.request(0)));
    let opened: Opened | undefined;
    const answer = await this.#reader.request(wait, async (request, secrets) => {
      opened = { reply: await network.stream(request, settings.budgets.api, this.#signal), secrets };
      return opened.reply;
    });
    if (answer.failure || !opened?.reply.chunks) return yield* this.#page(pageIn(link, answer));
    yield* this.#gap();
    const cause = yield* this.#frames(opened);
    if (cause || this.#hadNews || this.#signal.aborted) return cause;
    // A stream does not repeat that the conversation is closed, but a read does.
    return yield* this.#page(pageIn(link, await this.#reader.request(0)));
  }

  async *#page({
    page,
    failure,
  }: {
    page?: ReadPage;
    failure?: ConversationFailure;
  }): Items<ConversationFailure | undefined> {
    if (!page) return failure;
    yield* this.#gap();
    for (const event of page.events) yield* this.#event(event);
    this.#isClosed ||= page.closed && !page.has_more;
    if (!page.has_more) yield* this.#report(page.working);
    return undefined;
  }

  async *#frames({ reply, secrets }: Opened): Items<ConversationFailure | undefined> {
    const { jsonDepth } = this.#reader.link.agent.settings.limits;
    const frames: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (frame) => frames.push(frame) });
    try {
      for await (const chunk of reply.chunks ?? []) {
        parser.feed(chunk);
        for (const { event, data } of frames.splice(0)) {
          yield* this.#frame(event, readApiReply({ ...reply, text: data }, jsonDepth, secrets).members);
          if (this.#signal.aborted) return undefined;
        }
        if (this.#isClosed) break;
      }
    } catch (error) {
      if (!isPeerFailure(error)) throw error;
      this.#reader.link.trace.refused("events", error.message);
      // The same would come again.
      if (error.code === "response_too_large" && !this.#hadNews) return failed(error.code, error.message);
    }
    return undefined;
  }

  async *#frame(name: string | undefined, data: JsonObject): Items {
    if (name === "working") yield* this.#report(working.safeParse(data).data?.working);
    else if (name === "text-delta") yield* this.#piece(delta.safeParse(data).data);
    else if ((name ?? "message") === "message") {
      const event = this.#reader.link.company.dialect.conversations.readEvent(data);
      if (yield* this.#event(event)) yield* this.#report(event?.working);
    }
  }

  /** Gives whether it was new. */
  async *#event(given: ReadEvent | undefined): Items<boolean> {
    const reader = this.#reader;
    const event = given && !this.#signal.aborted && reader.take(given);
    if (!event) return false;
    this.#hadNews = true;
    if (event.type === "message") this.#finish(event.message.id);
    const handled = await handleEvent(reader, event);
    if (handled) yield handled;
    await savePosition(reader.link, reader.conversationId, { ...reader.position, handled: [event.id] });
    this.#isClosed ||= event.type === "state" && event.closed;
    return true;
  }

  *#gap(): Generator<StreamEvent> {
    if (!this.#reader.hasGap) return;
    this.#reader.hasGap = false;
    yield { type: "gap" };
  }

  *#piece(piece: z.infer<typeof delta> | undefined): Generator<StreamEvent> {
    if (!piece || this.#finished.has(piece.message_id)) return;
    if (this.#unfinished.size >= MAX_UNFINISHED && !this.#unfinished.has(piece.message_id))
      return this.#finish(piece.message_id);
    this.#unfinished.add(piece.message_id);
    yield { type: "text_delta", messageId: piece.message_id, text: piece.text };
  }

  *#dropPieces(): Generator<StreamEvent> {
    for (const messageId of this.#unfinished) {
      this.#finish(messageId);
      yield { type: "text_dropped", messageId };
    }
  }

  #finish(messageId: string): void {
    this.#unfinished.delete(messageId);
    remember(this.#finished, messageId, REMEMBERED_MESSAGES);
  }

  *#report(isWorking: boolean | undefined): Generator<StreamEvent> {
    if (isWorking === undefined || isWorking === this.#working) return;
    this.#working = isWorking;
    yield { type: "working", working: isWorking };
  }
}
