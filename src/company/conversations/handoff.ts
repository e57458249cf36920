import { type Change, type Conversation, describeConversation } from "./family.ts";
import type { Entry, Run } from "./task.ts";

export const NOBODY_FREE = "Nobody is free to join this conversation just now.";

export const HANDOFF_BEGUN: Entry = { step: "handoff" };

/** Gives false if a person is there already, or is being waited for. */
export function beginHandoff(change: Change, conversation: Conversation): boolean {
  if (conversation.responder !== "agent" || conversation.handoff !== "none") return false;
  change.setState(conversation, { handoff: "pending" });
  return true;
}

/** 8.9. Gives whether a person is there, or is being looked for. */
export async function handOff(run: Run): Promise<boolean> {
  const { settings } = run.company;
  if (run.recall("nobody free")) return false;
  // If an earlier run got as far as `pending`, the desk may not have heard, so it is asked again.
  const isOurs = !!run.recall(HANDOFF_BEGUN.step);
  const waiting = await run.write((change, conversation) => {
    // This request's wait is over: a person has come, or the desk has given up.
    if (isOurs && run.task.action === "handoff" && conversation.handoff !== "pending") return undefined;
    const isDue = beginHandoff(change, conversation) || (isOurs && conversation.responder === "agent");
    return isDue ? describeConversation(change.family, conversation) : undefined;
  }, HANDOFF_BEGUN);
  if (!waiting) return true;

  const isLooking = await Promise.resolve()
    .then(() => settings.conversations?.staff?.find(waiting))
    .catch((error: unknown) => run.trace.fault(error));
  run.trace[isLooking ? "ok" : "refused"]("handoff", isLooking ? "Looking for a person" : NOBODY_FREE);
  if (isLooking) return true;
  const message = run.compose(NOBODY_FREE);
  return run.write(
    (change, conversation) => {
      if (conversation.handoff !== "pending") return conversation.responder === "human";
      change.setState(conversation, { handoff: "none" });
      change.append(conversation, { type: "message", message });
      return false;
    },
    { step: "nobody free" },
  );
}

export async function cancelHandoff(run: Run): Promise<void> {
  const waiting = await run.write((change, conversation) => describeConversation(change.family, conversation));
  if (waiting.handoff !== "pending" || (await run.company.settings.conversations?.staff?.cancel?.(waiting)) === false)
    return;
  await run.write((change, conversation) => change.setState(conversation, { handoff: "none" }));
}
