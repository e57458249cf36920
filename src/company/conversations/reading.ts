import type { SessionCaller } from "../caller.ts";
import type { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { currentCaller, extensionsOf, type Pass } from "../sessions/pass.ts";
import { isOwn, refusalOf } from "./access.ts";
import { LOGGED_TYPES, SHOWN_TYPES } from "./cursors.ts";
import { type Conversation, eventId, type Family, type LoggedBody, type NotedBody, stateOf } from "./family.ts";
import { type Found, findConversation } from "./log.ts";
import { asReadBy } from "./messages.ts";
import { reportMissed } from "./outcomes.ts";
import type { Watch } from "./watch.ts";
import { resumeIfDue } from "./worker.ts";

const PAGE_SIZE = 100;
/** A page ends with the event that passes this, since it stays in memory for as long as its reader takes. */
const PAGE_CHARACTERS = 500_000;
/**
 * How long, in milliseconds, a held read that has news waits for `working` to end. A turn mostly ends just after its
 * last message, and a reader that fell between the two would sit out the whole `wait` of its next read.
 */
const LINGER = 250;

/** Who reads, and what a read needs of their request. */
export interface Reader extends Pick<Exchange, "company" | "edition" | "waitUntil"> {
  pass: Pass;
  /** What to throw once the conversation is no longer theirs. */
  refusal(caller: SessionCaller, family: Family | undefined): ProtocolError;
}

/** A stretch of the log as one reader may see it, and the state at its end. */
export interface Stretch {
  conversation: Conversation;
  entries: { seq: number; body: LoggedBody; event: { id: string } | undefined }[];
  hasMore: boolean;
}

/**
 * A held read may outlast its sign-in, and the conversation may be bound to an account meanwhile. The caller is
 * checked last, so that nothing that was logged after a revocation is shown.
 */
async function findForReader({ company, pass, refusal }: Reader, id: string): Promise<Found> {
  const found = await findConversation(company, id);
  const caller = await currentCaller(company, pass);
  if (found && isOwn(caller, found.family)) return found;
  throw refusal(caller, found?.family);
}

/** The next entries of these types after number `after`. A read also sets going whatever was interrupted. */
export async function readStretch(
  reader: Reader,
  id: string,
  after: number,
  types: readonly string[],
  watch?: Watch,
): Promise<Stretch> {
  const { company, edition, pass, waitUntil } = reader;
  let read = await findForReader(reader, id);
  if (await reportMissed(company, read.conversation)) read = await findForReader(reader, id);
  const { conversation, version } = read;
  if (watch) {
    // An operation can end without a write to the conversation, so one that is under way is checked at every look.
    const isAwaiting = Object.values(conversation.reported).includes("performing");
    watch.version = isAwaiting ? undefined : version;
    watch.grantId = pass.grantId;
  }
  resumeIfDue(company, conversation, waitUntil);

  // Only as far as the state that was just read, so that `working: false` never comes without its reply.
  const range = { from: after + 1, to: conversation.seq, types, limit: PAGE_SIZE + 1 };
  const found = conversation.seq > after ? await company.store.conversations.listEvents<NotedBody>(id, range) : [];
  const extensions = extensionsOf(pass);
  const entries = found
    .slice(0, pageLength(found))
    .map(({ seq, body: { notes, ...body }, createdAt }): Stretch["entries"][number] => {
      const visible = body.type === "message" ? { ...body, message: asReadBy(extensions, body.message) } : body;
      const shown = edition.conversations.toEvent(visible, { ...notes, settings: company.settings, extensions });
      const stamp = { id: eventId(id, seq), created_at: new Date(createdAt).toISOString() };
      return { seq, body, event: shown && { ...stamp, ...shown } };
    });
  return { conversation, entries, hasMore: found.length > entries.length };
}

function pageLength(found: readonly { body: NotedBody }[]): number {
  let size = 0;
  const last = found.findIndex(({ body }, index) => {
    size += JSON.stringify(body).length;
    return size > PAGE_CHARACTERS || index === PAGE_SIZE - 1;
  });
  return last < 0 ? found.length : last + 1;
}

/** 8.5, with the state in its version's form. */
export interface Page {
  conversation_id: string;
  events: { id: string }[];
  cursor: string;
  has_more: boolean;
}

function toPage({ edition }: Exchange, { conversation, entries, hasMore }: Stretch, after: number): Page {
  const shown = entries.filter(({ event }) => event);
  return {
    conversation_id: conversation.id,
    events: shown.flatMap(({ event }) => event ?? []),
    // A whole page may hold nothing to show, and the reader must get past it.
    cursor: eventId(conversation.id, (shown.at(-1) ?? (hasMore ? entries.at(-1) : undefined))?.seq ?? after),
    has_more: hasMore,
    ...edition.conversations.toState(stateOf(conversation)),
  };
}

/**
 * Holds a read for up to `wait` milliseconds, until it has an event or `working` turns false. A POST that waits is
 * after the reply, so neither its `own` message nor the start of the work on it ends the wait.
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
  const reader: Reader = { ...exchange, pass, refusal: (caller, family) => refusalOf(exchange, caller, family) };
  const format = exchange.edition.conversations;
  const types = format.showsWorking ? LOGGED_TYPES : SHOWN_TYPES;
  if (wait <= 0) return toPage(exchange, await readStretch(reader, id, after, types), after);
  const { signal } = exchange.request;
  const watch = readers.watch(id);
  const stir = (): void => watch.stir();
  signal.addEventListener("abort", stir);
  let deadline = Date.now() + wait;
  try {
    for (let wasWorking = own !== undefined; ; ) {
      const stretch = await readStretch(reader, id, after, types, watch);
      const { closed } = stretch.conversation;
      const working = format.isWorking(stateOf(stretch.conversation));
      const news = stretch.entries.filter(({ body, event }) => event && (own === undefined || body.type !== "working"));
      const ownAt = news.findIndex(
        ({ body }) => body.type === "message" && body.message.role === "user" && body.message.id === own,
      );
      const hasNews = news.length > ownAt + 1;
      const isOver = closed || readers.isClosed || signal.aborted || Date.now() >= deadline;
      if (stretch.hasMore || isOver || ((hasNews || wasWorking) && !working)) return toPage(exchange, stretch, after);
      if (hasNews) deadline = Math.min(deadline, Date.now() + LINGER);
      wasWorking = working;
      await watch.next(deadline - Date.now());
    }
  } finally {
    signal.removeEventListener("abort", stir);
    readers.unwatch(id, watch);
  }
}
