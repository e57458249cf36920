import type { EventBody, WireState } from "../../protocol/conversations.ts";
import type { Exchange } from "../http/exchange.ts";
import { currentCaller, extensionsOf, type Pass } from "../sessions/pass.ts";
import { findOwn } from "./access.ts";
import { SHOWN_TYPES } from "./cursors.ts";
import { type Conversation, eventId, type LoggedBody } from "./family.ts";
import { asReadBy } from "./messages.ts";
import { reportMissed } from "./outcomes.ts";
import { resumeIfDue } from "./worker.ts";

const PAGE_SIZE = 100;
/**
 * How long, in milliseconds, a held read that has news waits for `working` to end. A turn mostly ends just after its
 * last message, and a reader that fell between the two would sit out the whole `wait` of its next read.
 */
const LINGER = 250;

export type WireEvent = EventBody & { id: string; created_at: string };

/** 8.5. */
export interface Page extends WireState {
  conversation_id: string;
  events: WireEvent[];
  cursor: string;
  has_more: boolean;
  working: boolean;
}

/** A stretch of the log as one reader may see it, and the state at its end. */
export interface Stretch {
  conversation: Conversation;
  entries: { seq: number; event: WireEvent | { type: "working"; working: boolean } }[];
  hasMore: boolean;
}

/** The next entries of these types after number `after`. A read also sets going whatever was interrupted. */
export async function readStretch(
  exchange: Exchange,
  pass: Pass,
  id: string,
  after: number,
  types: readonly string[],
): Promise<Stretch> {
  const { company } = exchange;
  // A held read may outlast its sign-in, and the conversation may be bound to an account meanwhile.
  const caller = await currentCaller(company, pass);
  let { conversation } = await findOwn(exchange, caller, id);
  if (await reportMissed(company, conversation)) ({ conversation } = await findOwn(exchange, caller, id));
  resumeIfDue(company, conversation, exchange.waitUntil);

  // Only as far as the state that was just read, so that `working: false` never comes without its reply.
  const range = { from: after + 1, to: conversation.seq, types, limit: PAGE_SIZE + 1 };
  const found = conversation.seq > after ? await company.store.conversations.listEvents<LoggedBody>(id, range) : [];
  const entries = found.slice(0, PAGE_SIZE).map(({ seq, body, createdAt }): Stretch["entries"][number] => {
    if (body.type === "working") return { seq, event: body };
    const shown = body.type === "message" ? { ...body, message: asReadBy(extensionsOf(pass), body.message) } : body;
    return { seq, event: { id: eventId(id, seq), created_at: new Date(createdAt).toISOString(), ...shown } };
  });
  return { conversation, entries, hasMore: found.length > PAGE_SIZE };
}

async function readPage(exchange: Exchange, pass: Pass, id: string, after: number): Promise<Page> {
  const { conversation, entries, hasMore } = await readStretch(exchange, pass, id, after, SHOWN_TYPES);
  const { handoff, responder, closed, queue } = conversation;
  return {
    conversation_id: id,
    events: entries.flatMap(({ event }) => (event.type === "working" ? [] : [event])),
    cursor: eventId(id, entries.at(-1)?.seq ?? after),
    has_more: hasMore,
    ...{ working: queue.length > 0, handoff, responder, closed },
  };
}

/**
 * Holds a read for up to `wait` milliseconds, until it has an event or `working` turns false. A POST that waits is
 * after the reply, so its `own` message does not end the wait.
 */
export async function holdRead(
  exchange: Exchange,
  pass: Pass,
  id: string,
  after: number,
  wait: number,
  own?: string,
): Promise<Page> {
  const { readers } = exchange.company;
  const { watch, stop } = readers.watch(id);
  let deadline = Date.now() + wait;
  try {
    for (let wasWorking = own !== undefined; ; ) {
      const page = await readPage(exchange, pass, id, after);
      const ownAt = page.events.findIndex(
        (event) => event.type === "message" && event.message.role === "user" && event.message.id === own,
      );
      const hasNews = page.events.length > ownAt + 1;
      const isOver = page.closed || readers.isClosed || exchange.request.signal.aborted || Date.now() >= deadline;
      if (page.has_more || isOver || ((hasNews || wasWorking) && !page.working)) return page;
      if (hasNews) deadline = Math.min(deadline, Date.now() + LINGER);
      wasWorking = page.working;
      await watch.next(deadline - Date.now());
    }
  } finally {
    stop();
  }
}
