import { PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { canonicalJson } from "../../protocol/json.ts";
import type { Link } from "../link.ts";
import type { CallResult } from "../results.ts";
import { type Content, type Entry, findEntry, forgetAt, sealContent } from "./entries.ts";
import { chargeAgain, giveBack } from "./instructions.ts";

/* How a row ends. The first outcome stays, except that the Company's word of success beats any other. */

/** Records the Company's answer, whoever holds the row's lease, and gives the result that stands. */
export async function recordOutcome(
  link: Link,
  entry: Entry,
  result: CallResult,
  keepUntil: number = forgetAt(link, entry.row),
): Promise<CallResult> {
  const { row, content } = entry;
  const sealed = await sealContent(link, row.id, { ...content, result });
  if (!(await link.agent.store.approvals.settleApproval(row, endState(entry, result), sealed, keepUntil))) {
    return reconcile(link, row.id, result);
  }
  await finish(link, entry, result);
  return result;
}

/** Records a result that holds only if no copy has been sent since the row was read. Gives whether it did. */
export async function recordIfUnmoved(link: Link, entry: Entry, result: CallResult): Promise<boolean> {
  const { row, content } = entry;
  const sealed = await sealContent(link, row.id, { ...content, result });
  const changes = { state: endState(entry, result), sealed, lease_until: 0, forget_at: forgetAt(link, row) };
  if (!(await link.agent.store.approvals.moveApproval(row, changes))) return false;
  await finish(link, entry, result);
  return true;
}

/**
 * Leaves the row unknown, and gives the result that another task has found meanwhile, if any. `leasedUntil` is the end
 * of a lease that was taken over, whose copy may still be on its way.
 */
export async function release(link: Link, { row }: Entry, leasedUntil = 0): Promise<CallResult | undefined> {
  await link.agent.store.approvals.moveApproval(row, { lease_until: leasedUntil });
  return (await findEntry(link, row.id)).content.result;
}

/** Ends a pending row whose approval was never sent. */
export async function close(
  link: Link,
  { row, content }: Entry,
  result: CallResult,
  { rejected = false, isContested = false } = {},
): Promise<boolean> {
  if (row.state !== "pending") return false;
  const sealed = await sealContent(link, row.id, { ...content, result, rejected });
  const decided_at = rejected ? link.agent.clock() : row.decided_at;
  return link.agent.store.approvals.moveApproval(row, {
    state: isContested ? "contested" : "settled",
    sealed,
    decided_at,
    forget_at: forgetAt(link, { decided_at }),
  });
}

/** Whether the result offers terms that do not say what the ones before them said. */
export function hasOtherTerms(result: CallResult): boolean {
  if (result.status !== "needs_approval" || !result.previous) return false;
  const { pending, previous } = result;
  return pending.summary !== previous.summary || canonicalJson(pending.terms) !== canonicalJson(previous.terms);
}

/** Operations 5 and 6: after a decline, or new terms for an agent approval, only the User may approve the action. */
function endState({ content: { approval, renewedBy } }: Entry, result: CallResult): "settled" | "contested" {
  const isRefused = renewedBy
    ? renewedBy === "agent" && hasOtherTerms(result)
    : approval?.approver === "agent" && result.status === "needs_approval";
  return isRefused || result.status === "declined" ? "contested" : "settled";
}

/** What waits for a confirmation may yet happen without our hearing of it, and what stopped partway may have cost. */
function staysCharged({ status }: CallResult, { ending }: Content): boolean {
  return status === "done" || status === "needs_confirmation" || (status === "failed" && !!ending?.mayBePartial);
}

async function finish(link: Link, { row, content }: Entry, result: CallResult): Promise<void> {
  if (!staysCharged(result, content)) await giveBack(link, content);
  const isDone = result.status === "done";
  // A write that needed no approval and was answered in time is no operation, so its call is all that is traced.
  if (!content.offer && !content.approval && row.lease_until > link.agent.clock()) return;
  const otherwise = result.status === "failed" && result.mayBePartial ? "was not completed" : "did not happen";
  link.trace[isDone ? "ok" : "refused"]("outcome", `${content.tool} ${isDone ? "was performed" : otherwise}`, {
    id: row.id,
    status: result.status,
  });
}

/** An answer has come for a row that was ended meanwhile, by `settle` or by the answer to another copy. */
async function reconcile(link: Link, id: string, late: CallResult): Promise<CallResult> {
  for (;;) {
    const { row, content } = await findEntry(link, id);
    const first = content.result;
    if (!first) return late;
    // Null is all that `settle` knows of a success.
    const wins = late.status === "done" && (first.status !== "done" || first.result === null);
    if (wins) {
      const changes = { sealed: await sealContent(link, id, { ...content, result: late }), lease: randomId("lease") };
      if (!(await link.agent.store.approvals.moveApproval(row, changes))) continue;
      if (!staysCharged(first, content)) await chargeAgain(link, content);
    }
    if ((first.status === "done") !== (late.status === "done")) {
      const message = `${content.tool} (${id}) was settled as ${first.status}, and the Company then answered ${late.status}.`;
      link.trace.fault(new PapaverError("outcome_conflict", `${message} It counts as done.`));
    }
    return wins ? late : first;
  }
}
