import { hasCode } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { SECOND, within } from "../../protocol/time.ts";
import type { Context } from "../context.ts";
import type { RequestContext } from "../options.ts";
import { reportIfClaimed } from "./actions.ts";
import type { Conversation, Family } from "./family.ts";
import { cancelHandoff, handOff } from "./handoff.ts";
import { update } from "./log.ts";
import { Run, type Task, TurnOver } from "./task.ts";
import { reply } from "./turn.ts";

/** How soon a dead worker's queue is taken over. A live one renews its lease three times as often. */
const LEASE = 15 * SECOND;
/** A task that has brought down this many workers is given up. */
const MAX_RUNS = 3;
const APOLOGY = "Something went wrong on our side, and I could not finish answering that.";
const ACTIONS = {
  reply,
  handoff: async (run: Run) => (await run.dropIfBlocked()) || handOff(run),
  cancel: cancelHandoff,
};

function isDue({ queue, lease }: Conversation, now: number): boolean {
  return queue.length > 0 && (lease?.until ?? 0) <= now;
}

/** Starts a worker in the background if requests are waiting and none is alive. Every request on it does this. */
export function resumeIfDue(
  company: Context,
  conversation: Conversation,
  waitUntil: RequestContext["waitUntil"],
): void {
  if (!isDue(conversation, company.clock())) return;
  const work = company.inFlight.add(drain(company, conversation.id));
  try {
    waitUntil?.(work);
  } catch (error) {
    company.trace.fault(error);
  }
}

/** Gives whether any conversation still has requests waiting. */
export async function drainOverdue(company: Context): Promise<boolean> {
  const { conversations } = company.store;
  const families = await conversations.listFamilies<Family>("due_at", company.clock(), 20);
  await Promise.all(
    families.flatMap(({ members }) =>
      members.filter(({ queue }) => queue.length > 0).map(({ id }) => company.inFlight.add(drain(company, id))),
    ),
  );
  return (await conversations.listFamilies("due_at", Number.MAX_SAFE_INTEGER, 1)).length > 0;
}

/** Acts on a conversation's requests in the order in which they were accepted (8.3). It never throws. */
async function drain(company: Context, id: string): Promise<void> {
  const lease = randomId("lease");
  /** Takes or renews the lease, and gives the request that is next. */
  const hold = (): Promise<string | undefined> =>
    update(company, id, ({ now }, conversation) => {
      if (conversation.lease?.id !== lease && !isDue(conversation, now)) return undefined;
      conversation.lease = { id: lease, until: now + LEASE };
      return conversation.queue[0];
    });
  if (company.readers.isClosed) return;
  try {
    while (!company.readers.isClosed) {
      const key = await hold();
      const task = key && (await company.store.conversations.findRequest<Task>(key))?.task;
      if (!key || !task) return;
      await carryOut(new Run(company, id, lease, key, task), async () => (await hold()) === key);
    }
    // The rest of the queue goes to another replica, which need not wait for the lease to lapse.
    await update(company, id, (_change, { lease: held }) => {
      if (held?.id === lease) held.until = 0;
    });
  } catch (error) {
    // The lease lapses, and the next request or `maintain` takes over.
    if (!(error instanceof TurnOver) && !company.inFlight.isAbandoned) company.trace.fault(error);
  }
}

async function carryOut(run: Run, renew: () => Promise<boolean>): Promise<void> {
  const { company, task, trace } = run;
  task.runs++;
  await run.write(() => {});

  const work =
    task.runs > MAX_RUNS
      ? Promise.reject(new Error(`A turn was cut off ${MAX_RUNS} times.`))
      : ACTIONS[task.action](run);
  const ending = work.then(
    () => ({ error: undefined, failed: false }),
    (error: unknown) => ({ error, failed: true }),
  );
  const deadline = Date.now() + company.settings.lifetimes.turn * SECOND;
  let ended: Awaited<typeof ending> | undefined;
  try {
    while (!ended && Date.now() < deadline) {
      ended = await within(Math.min(LEASE / 3, deadline - Date.now()), ending);
      if (!ended && (company.inFlight.isAbandoned || !(await renew()))) throw new TurnOver();
    }
  } finally {
    run.end();
  }

  const { error, failed } = ended ?? { error: new Error("A turn took longer than lifetimes.turn."), failed: true };
  if (error instanceof TurnOver || hasCode(error, "storage_unavailable")) throw error;
  if (failed) trace.fault(error);
  // An approved action may have happened all the same, and then must not look like a failure (Operations 7).
  const isOwed = failed && task.action === "reply" && !(await reportIfClaimed(run));
  const apology = isOwed ? run.compose(APOLOGY) : undefined;
  await run.write((change, conversation) => {
    if (apology) change.append(conversation, { type: "message", message: apology });
    change.finishTask(conversation);
  });
}
