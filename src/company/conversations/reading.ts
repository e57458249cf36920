import type { EventBody, WireState } from "../../protocol/conversations.ts";
import type { SessionCaller } from "../caller.ts";
import type { Exchange } from "../http/exchange.ts";
import { currentCaller, extensionsOf, type Pass } from "../sessions/pass.ts";
import { findOwn } from "./access.ts";
import { SHOWN_TYPES } from "./cursors.ts";
import { eventId } from "./family.ts";
import { asReadBy } from "./messages.ts";
import { resumeIfDue } from "./worker.ts";

const PAGE_SIZE = 100;

export type WireEvent = EventBody & { id: string; created_at: string };

/** 8.5. */
export interface Page extends WireState {
  conversation_id: string;
  events: WireEvent[];
  cursor: string;
  has_more: boolean;
  working: boolean;
}

/** The events after number `after`, and the number of the last of them. */
export async function readPage(
  exchange: Exchange,
  pass: Pass,
  id: string,
  after: number,
): Promise<{ page: Page; last: number }> {
  const { company } = exchange;
  // A held read may outlast its sign-in, and the conversation may be bound to an account meanwhile.
  const caller: SessionCaller = await currentCaller(company, pass);
  const { conversation } = await findOwn(exchange, caller, id);
  resumeIfDue(company, conversation, exchange.waitUntil);

  // Only as far as the state that was just read, so that `working: false` never comes without its reply.
  const range = { from: after + 1, to: conversation.seq, types: SHOWN_TYPES, limit: PAGE_SIZE + 1 };
  const found = conversation.seq > after ? await company.store.conversations.listEvents<EventBody>(id, range) : [];
  const shown = found.slice(0, PAGE_SIZE);
  const events = shown.map(
    ({ seq, body, createdAt }): WireEvent => ({
      id: eventId(id, seq),
      created_at: new Date(createdAt).toISOString(),
      ...(body.type === "message" ? { ...body, message: asReadBy(extensionsOf(pass), body.message) } : body),
    }),
  );
  const last = shown.at(-1)?.seq ?? after;
  const { handoff, responder, closed, queue } = conversation;
  const state = { working: queue.length > 0, handoff, responder, closed };
  return {
    page: { conversation_id: id, events, cursor: eventId(id, last), has_more: found.length > PAGE_SIZE, ...state },
    last,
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
  const deadline = Date.now() + wait;
  try {
    for (let wasWorking = own !== undefined; ; ) {
      const { page } = await readPage(exchange, pass, id, after);
      const ownAt = page.events.findIndex(
        (event) => event.type === "message" && event.message.role === "user" && event.message.id === own,
      );
      const hasNews = page.has_more || page.events.length > ownAt + 1;
      const isOver = page.closed || readers.isClosed || exchange.request.signal.aborted || Date.now() >= deadline;
      if (hasNews || isOver || (wasWorking && !page.working)) return page;
      wasWorking = page.working;
      await watch.next(deadline - Date.now());
    }
  } finally {
    stop();
  }
}
