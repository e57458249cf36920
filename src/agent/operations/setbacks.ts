import type { Link } from "../link.ts";
import { currentGrantId } from "../oauth/tokens.ts";
import type { CallResult } from "../results.ts";
import { type Entry, forgetAt, newLease, sealContent, toPending } from "./entries.ts";
import { EXPIRED } from "./format.ts";
import { giveBack } from "./instructions.ts";
import type { Verdict } from "./verdicts.ts";

/* Where a sent row goes when its approval did nothing, and the matter is not over. */

/**
 * Nothing happened, so the terms wait again; or they end, if only an instruction approved them and the User never saw
 * them. Gives nothing if another task has taken over and may be sending them.
 */
export async function takeBack(
  link: Link,
  { row, content }: Entry,
  result: CallResult,
): Promise<CallResult | undefined> {
  const next = content.standing
    ? ({ state: "settled", sealed: await sealContent(link, row.id, { ...content, result }) } as const)
    : ({ state: "pending" } as const);
  if (
    !(await link.agent.store.approvals.moveApproval(row, { ...next, lease_until: 0, forget_at: forgetAt(link, row) }))
  )
    return undefined;
  await giveBack(link, content);
  return result;
}

/** The Company takes only the User's own approval, so the same terms wait for that. */
export async function leaveToUser(link: Link, { row, content }: Entry): Promise<CallResult | undefined> {
  const offer = content.offer && { ...content.offer, operation: { ...content.offer.operation, needsUser: true } };
  const sealed = await sealContent(link, row.id, { ...content, ...(offer && { offer }), standing: undefined });
  const changes = { state: "pending", sealed, lease_until: 0, forget_at: forgetAt(link, row) } as const;
  if (!(await link.agent.store.approvals.moveApproval(row, changes))) return undefined;
  await giveBack(link, content);
  return { status: "needs_approval", pending: toPending(link, { row, content }) };
}

export function hasExpired(verdict: Verdict): boolean {
  if (verdict.kind !== "final" || !verdict.ending) return false;
  return verdict.result.status === "failed" && verdict.result.code === EXPIRED;
}

/**
 * The Company has said that the terms expired, so new ones may be asked for: once, and as a write, since it may now
 * just act. Gives nothing where there is no request to repeat, or none that the User saw under this sign-in.
 */
export async function beginRenewal(link: Link, { row, content }: Entry): Promise<Entry | undefined> {
  const { approval, renewedBy, standing, request, askedUnder = null } = content;
  if (!approval || renewedBy || standing || request.conversation) return undefined;
  if (askedUnder !== (await currentGrantId(link))) return undefined;
  const renewed = { ...content, renewedBy: approval.approver };
  const changes = { ...newLease(link), sealed: await sealContent(link, row.id, renewed) };
  const isOurs = await link.agent.store.approvals.moveApproval(row, changes);
  return isOurs ? { row: { ...row, ...changes }, content: renewed } : undefined;
}
