import { after, SECOND, sleep, within } from "../../protocol/time.ts";
import type { Context } from "../context.ts";
import { Unavailable } from "../http/errors.ts";
import { Change, type Conversation, describeConversation, type Family, familyIdOf } from "./family.ts";

const MAX_ROUNDS = 50;

export interface Found {
  family: Family;
  conversation: Conversation;
  version: string;
}

export async function findConversation({ store, clock }: Context, id: string): Promise<Found | undefined> {
  const familyId = familyIdOf(id);
  const found = familyId ? await store.conversations.findFamily<Family>(familyId, clock()) : undefined;
  const conversation = found?.family.members.find((member) => member.id === id);
  return found && conversation && { ...found, conversation };
}

/** Tries `step` until it gives something. It gives nothing when another writer was first. */
export async function untilCommitted<Result>(step: () => Promise<{ result: Result } | undefined>): Promise<Result> {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const done = await step();
    if (done) return done.result;
    await sleep(Math.random() * 2 * round);
  }
  throw new Unavailable("A conversation has too many writers at once.");
}

/**
 * Reads a conversation, lets `edit` change it, and commits that unless another writer was first, in which case `edit`
 * runs again on what that one wrote. Gives `undefined` if there is no such conversation.
 */
export function update<Result>(
  company: Context,
  id: string,
  edit: (change: Change, conversation: Conversation) => Result,
): Promise<Result | undefined> {
  return untilCommitted<Result | undefined>(async () => {
    const found = await findConversation(company, id);
    if (!found) return { result: undefined };
    const before = JSON.stringify(found.family);
    const change = new Change(found.family, company.clock());
    const result = edit(change, found.conversation);
    const isIdle = change.tasks.size === 0 && JSON.stringify(found.family) === before;
    return isIdle || (await commit(company, change, found.version)) ? { result } : undefined;
  });
}

export async function commit(company: Context, change: Change, seen: string | undefined): Promise<boolean> {
  const { store, settings, readers } = company;
  const { family, now, events, request, tasks } = change;
  const earliest = (times: (number | undefined)[]): number | undefined =>
    times.filter((time) => time !== undefined).sort((a, b) => a - b)[0];
  const logged = [...new Set(events.map(({ conversationId }) => conversationId))];
  const isCommitted = await store.conversations.commit({
    ...{ id: family.id, seen, family, events, request, tasks },
    notice: readers.noticeOf(logged),
    dueAt: earliest(family.members.map(({ queue, lease }) => (queue.length > 0 ? (lease?.until ?? now) : undefined))),
    waitingSince: earliest(family.members.map(({ waitingSince }) => waitingSince)),
    expiresAt: after(now, settings.lifetimes.conversation),
  });
  if (!isCommitted) return false;
  for (const id of logged) readers.notify(id);
  for (const conversation of change.abandoned) await stopLooking(company, family, conversation);
  return true;
}

/** 8.12. The conversation is closed whatever the help desk says, so a slow one is not waited for. */
async function stopLooking({ settings, trace }: Context, family: Family, conversation: Conversation): Promise<void> {
  const told = Promise.resolve()
    .then(() => settings.conversations?.staff?.cancel?.(describeConversation(family, conversation)))
    .catch((error: unknown) => trace.fault(error));
  await within(SECOND, told);
}
