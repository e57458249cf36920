import type { WireApproval, WireOperation } from "../../protocol/operations.ts";
import { MINUTE } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import type { CallResult } from "../results.ts";
import { attempt } from "./attempt.ts";
import { offerToUser, unknown } from "./call.ts";
import { type Entry, expiryOf, findEntry, forgetAt, sealContent, toPending } from "./entries.ts";
import { giveBack } from "./instructions.ts";
import type { Verdict } from "./verdicts.ts";

/** How far the Company's clock may be ahead of ours. */
const CLOCK_SKEW = MINUTE;

/**
 * Sends the approval of a row that is marked as sent, and records what came of it. `wasInDoubt` says that an earlier
 * copy may have been acted on. If this process dies here, the row stays sent, which reads as unknown.
 */
export async function sendApproved(link: Link, entry: Entry, wasInDoubt: boolean): Promise<CallResult> {
  const { row, content } = entry;
  const { offer } = content;
  link.trace.ok(
    "approval",
    offer ? "Sending the same request again, with the approval" : "Sending the approved request",
    { id: row.id },
  );
  // Only an operation is performed at most once, however often it is sent.
  const { verdict, signedIn, ...sent } = await attempt(link, content, {
    approval: approvalOf(entry),
    repeatable: !!offer,
    account: offer?.signedIn === false ? "none" : "wanted",
  });
  const inDoubt = wasInDoubt || sent.inDoubt;

  if (verdict.kind === "final") return conclude(link, entry, verdict.result);
  if (verdict.kind === "operation" && (!inDoubt || provesNotPerformed(link, entry, verdict.operation))) {
    return conclude(link, entry, await offerAgain(link, entry, verdict.operation, signedIn));
  }
  if (verdict.kind === "turned_away" && !inDoubt && (await takeBack(link, entry, verdict.result))) {
    return verdict.result;
  }
  await link.agent.store.approvals.moveApproval(row, { lease_until: 0 });
  return (await findEntry(link, row.id)).content.result ?? unknown(link, row.id, whyUnknown(verdict));
}

function approvalOf({ content: { offer, approval } }: Entry): WireApproval | undefined {
  if (!offer || !approval) return undefined;
  const { operation_id, revision } = offer.operation;
  return { operation_id, revision, ...approval };
}

/**
 * Nothing happened, so the terms wait again; or they end, if only an instruction approved them and the User never saw
 * them. Gives false if another task has taken over and may be sending them.
 */
async function takeBack(link: Link, { row, content }: Entry, result: CallResult): Promise<boolean> {
  const next = content.standing
    ? ({ state: "settled", sealed: await sealContent(link, row.id, { ...content, result }) } as const)
    : ({ state: "pending" } as const);
  if (
    !(await link.agent.store.approvals.moveApproval(row, { ...next, lease_until: 0, forget_at: forgetAt(link, row) }))
  )
    return false;
  await giveBack(link, content);
  return true;
}

/**
 * Operations 7: new terms in answer to a retry do not say whether the first were performed. With one exception: until
 * the revision expires the Company must remember performing it, and would have said so before looking at the terms.
 */
function provesNotPerformed({ agent }: Link, entry: Entry, { operation_id }: WireOperation): boolean {
  return operation_id === entry.content.offer?.operation.operation_id && agent.clock() + CLOCK_SKEW < expiryOf(entry);
}

async function offerAgain(link: Link, entry: Entry, operation: WireOperation, signedIn: boolean): Promise<CallResult> {
  const approved = entry.content.offer?.operation;
  if (approved?.operation_id === operation.operation_id && approved.revision === operation.revision) {
    return {
      status: "failed",
      code: "invalid_response",
      message: "The Company answered the approval with the same revision.",
    };
  }
  return withPrevious(link, entry, await offerToUser(link, entry.content, operation, signedIn));
}

export function withPrevious(link: Link, entry: Entry, result: CallResult): CallResult {
  return result.status === "needs_approval" ? { ...result, previous: toPending(link, entry) } : result;
}

/** Records the result of a sent row, and gives the one that stands. */
export async function conclude(link: Link, { row, content }: Entry, result: CallResult): Promise<CallResult> {
  const { store } = link.agent;
  // Operations 5 and 6: after either of these, only the User may approve the action.
  const isContested =
    result.status === "declined" || (result.status === "needs_approval" && content.approval?.approver === "agent");
  const sealed = await sealContent(link, row.id, { ...content, result });
  if (
    !(await store.approvals.settleApproval(row, isContested ? "contested" : "settled", sealed, forgetAt(link, row)))
  ) {
    return (await findEntry(link, row.id)).content.result ?? result;
  }
  const isDone = result.status === "done";
  // What waits for a confirmation may yet happen, without our hearing of it.
  if (!isDone && result.status !== "needs_confirmation") await giveBack(link, content);
  link.trace[isDone ? "ok" : "refused"]("outcome", `${content.tool} ${isDone ? "was performed" : "did not happen"}`, {
    id: row.id,
    status: result.status,
  });
  return result;
}

function whyUnknown(verdict: Exclude<Verdict, { kind: "final" }>): string {
  if (verdict.kind === "operation")
    return "The Company now offers new terms, which does not tell. Look it up, then settle it.";
  if (verdict.result.status === "failed") return verdict.result.message;
  return `Sign in again with ${verdict.result.scopes.join(" ")}, then resume it.`;
}
