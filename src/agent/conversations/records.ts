import type { WireState } from "../../protocol/conversations.ts";
import { ID_PATTERN, sha256 } from "../../protocol/ids.ts";
import { DAY } from "../../protocol/time.ts";
import type { HeldConversationRow } from "../../storage/agent/conversations.ts";
import type { Link } from "../link.ts";
import { type Beginning, beginningAt } from "../resumption.ts";
import { sealOf } from "../seals.ts";

/** How long a conversation that is not used can be reopened. */
const KEEP = 365 * DAY;
/** A repeat comes from a reconnect, and so is recent. */
const REMEMBERED_EVENTS = 500;
const REMEMBERED_REFUSALS = 20;

/** How far a reader has come (8.5). */
export interface Position {
  cursor?: string | undefined;
  /** The IDs of the latest events that were handled. */
  handled: string[];
  /** What the last `state` event said. */
  state?: WireState | undefined;
}

/** What is stored of a conversation, sealed. */
export interface ConversationRecord extends Position, Beginning {
  isDirect: boolean;
  /** The request that started it, whose retry goes to another path than all later ones (8.3). */
  startedBy?: string | undefined;
  /** Requests with an approval that were accepted, but answered with a need for sign-in. */
  turnedAway: string[];
}

type Facts = Pick<ConversationRecord, "isDirect" | "startedBy">;

/**
 * Gives whether it is new. The first word stands, so no later event can make a Direct Conversation readable as an
 * ordinary one.
 */
export async function addRecord(link: Link, id: string, facts: Facts): Promise<boolean> {
  const sealed = await seal(link, id, { ...facts, ...beginningAt(link), handled: [], turnedAway: [] });
  const row = { user_id: link.userId, id, sealed, version: 0, forget_at: forgetAt(link) };
  return link.agent.store.conversations.addConversation(row);
}

/**
 * Notes the version in which a first message is about to be sent, and gives that of an earlier copy, if there was one.
 * The endpoint of another version need not know a retry (8.3), and would start a second conversation.
 */
export async function noteFirstMessage(link: Link, requestId: string): Promise<Beginning | undefined> {
  const id = await firstMessageId(requestId);
  if (await addRecord(link, id, { isDirect: false })) return undefined;
  const earlier = await link.agent.store.conversations.findConversation(link.userId, id);
  return earlier && open(link, earlier);
}

/** Notes that a first message, of which no copy was accepted, is about to be sent in this version instead. */
export async function moveFirstMessage(link: Link, requestId: string): Promise<void> {
  await revise(link, await firstMessageId(requestId), (record) => ({ ...record, ...beginningAt(link) }));
}

/** No conversation has an ID with a space. */
async function firstMessageId(requestId: string): Promise<string> {
  return `request ${await sha256(requestId)}`;
}

export async function findRecord(link: Link, id: string): Promise<ConversationRecord | undefined> {
  const isId = typeof id === "string" && ID_PATTERN.test(id);
  const row = isId ? await link.agent.store.conversations.findConversation(link.userId, id) : undefined;
  return row && open(link, row);
}

/** Cursors cannot be compared, so of two readers the last one's stays. What either has handled is not given again. */
export function savePosition(link: Link, id: string, { cursor, handled, state }: Position): Promise<void> {
  return revise(link, id, (record) => ({
    ...record,
    cursor,
    state,
    handled: [...new Set([...record.handled, ...handled])].slice(-REMEMBERED_EVENTS),
  }));
}

export function noteTurnedAway(link: Link, id: string, requestId: string): Promise<void> {
  return revise(link, id, (record) => ({
    ...record,
    turnedAway: [...record.turnedAway, requestId].slice(-REMEMBERED_REFUSALS),
  }));
}

async function revise(
  link: Link,
  id: string,
  change: (record: ConversationRecord) => ConversationRecord,
): Promise<void> {
  const { conversations } = link.agent.store;
  for (;;) {
    const row = await conversations.findConversation(link.userId, id);
    if (!row) return;
    const sealed = await seal(link, id, change(await open(link, row)));
    if (await conversations.reviseConversation(row, sealed, forgetAt(link))) return;
  }
}

function forgetAt({ agent, visit }: Link): number {
  return agent.clock() + (visit ? DAY : KEEP);
}

function seal({ agent, userId }: Link, id: string, record: ConversationRecord): Promise<string> {
  return agent.keyring.seal(sealOf.conversation(id, userId), record);
}

function open({ agent, userId }: Link, { id, sealed }: HeldConversationRow): Promise<ConversationRecord> {
  return agent.keyring.open(sealOf.conversation(id, userId), sealed);
}
