import { PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { after, unixSeconds } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import type { ApproveOptions, CallResult } from "../results.ts";
import { sendUnapproved, unknown } from "./call.ts";
import {
  askUser,
  blockedBy,
  type Content,
  type Entry,
  expiryOf,
  findEntry,
  findUnsettled,
  KEEP,
  sealContent,
  toPending,
} from "./entries.ts";
import { conclude, sendApproved, withPrevious } from "./sending.ts";

/*
 * What the app can do with a stored call. Each reads the row, and changes it only if it is still as it was read, so
 * any number of tasks and processes can act on one ID at once.
 */

export async function approve(link: Link, id: string, options: ApproveOptions): Promise<CallResult> {
  const approval = statementOf(link, id, options);
  const { approvals } = link.agent.store;
  for (;;) {
    const entry = await findEntry(link, id);
    const { row, content } = entry;
    if (row.state !== "pending") return resume(link, id);
    const unsettled = await findUnsettled(link, row.tool);
    if (unsettled) return unsettled.id === id ? resume(link, id) : blockedBy(unsettled);

    if (
      approval.approver === "agent" &&
      (await approvals.listApprovals(link.userId, "contested", row.tool)).length > 0
    ) {
      link.trace.refused(
        "decision",
        "The Company declined or changed the last terms of this action, so the User must decide",
        { id },
      );
      return { status: "needs_approval", pending: toPending(link, entry) };
    }
    if (expiryOf(entry) <= link.agent.clock()) return renew(link, entry);

    const approved = { ...content, approval };
    const lease = newLease(link);
    if (!(await approvals.claimApproval(row, await sealContent(link, id, approved), lease.lease, lease.lease_until)))
      continue;
    if (approval.approver === "user") await approvals.endContest(link.userId, row.tool);
    link.trace.ok(
      "decision",
      `The ${approval.approver === "user" ? "User" : "Agent, on the User's instruction,"} approved`,
      { id },
    );
    return sendApproved(link, { row: { ...row, ...lease, state: "sent" }, content: approved }, false);
  }
}

/** Operations 6. The row's ID is the reference: it is random, and only ever goes to one Company. */
function statementOf({ agent }: Link, id: string, options: ApproveOptions): NonNullable<Content["approval"]> {
  const approver = options?.approver;
  if (approver !== "user" && approver !== "agent") {
    throw new PapaverError("invalid_argument", 'approve needs { approver: "user" } or { approver: "agent" }.');
  }
  const input_type = options.approver === "user" ? options.inputType : undefined;
  if (input_type !== undefined && !/^[\w-]{1,32}$/.test(input_type)) {
    throw new PapaverError("invalid_argument", 'inputType must be one short word, such as "tap", "typed" or "voice".');
  }
  return { approver, approved_at: unixSeconds(agent.clock()), input_type, reference: id };
}

function newLease({ agent }: Link): { lease: string; lease_until: number } {
  const { requestSeconds, waitSeconds } = agent.settings.limits;
  return { lease: randomId("lease"), lease_until: after(agent.clock(), requestSeconds + waitSeconds) };
}

/** Expired terms are asked for again without the approval, which could only fail, or be lost and leave a doubt. */
async function renew(link: Link, entry: Entry): Promise<CallResult> {
  const { content } = entry;
  const fresh = content.offer ? await sendUnapproved(link, content, "proposal") : await askUser(link, content);
  if (fresh.status === "needs_sign_in" || fresh.status === "failed") return fresh;
  const result = withPrevious(link, entry, fresh);
  if (await close(link, entry, result)) return result;
  // Another task was first, and its new terms are the ones to show.
  if (result.status === "needs_approval") await reject(link, result.pending.id);
  return resume(link, entry.row.id);
}

/** Ends a pending row whose approval was never sent. */
async function close(link: Link, { row, content }: Entry, result: CallResult): Promise<boolean> {
  const sealed = await sealContent(link, row.id, { ...content, result });
  return link.agent.store.approvals.moveApproval(row, {
    state: "settled",
    sealed,
    forget_at: link.agent.clock() + KEEP,
  });
}

export async function reject(link: Link, id: string): Promise<boolean> {
  const rejected = { status: "failed", code: "rejected", message: "The User rejected these terms." } as const;
  for (;;) {
    const entry = await findEntry(link, id);
    const { result } = entry.content;
    if (entry.row.state !== "pending")
      return result?.status === "failed" && result.code === rejected.code && !result.httpStatus;
    if (!(await close(link, entry, rejected))) continue;
    link.trace.ok("decision", "The User rejected the terms, so no approval is sent", { id });
    return true;
  }
}

/** Gives what is known of a stored call. An operation whose outcome is unknown gets the same approval again (Operations 7). */
export async function resume(link: Link, id: string): Promise<CallResult> {
  await findUnsettled(link, (await findEntry(link, id)).row.tool);
  for (;;) {
    const entry = await findEntry(link, id);
    const { row, content } = entry;
    if (content.result) return content.result;
    if (row.state === "pending") return { status: "needs_approval", pending: toPending(link, entry) };
    if (!content.offer) return unknown(link, id, "To send it again could do it twice. Look it up, then settle it.");

    const lease = newLease(link);
    if (await link.agent.store.approvals.moveApproval(row, lease))
      return sendApproved(link, { row: { ...row, ...lease }, content }, true);
  }
}

export async function settle(link: Link, id: string, outcome: "done" | "never"): Promise<CallResult> {
  if (outcome !== "done" && outcome !== "never")
    throw new PapaverError("invalid_argument", 'settle needs "done" or "never".');
  const entry = await findEntry(link, id);
  if (entry.content.result) return entry.content.result;
  if (entry.row.state === "pending")
    throw new PapaverError("invalid_argument", "Nothing was sent yet: approve or reject it.");
  const never = { status: "failed", code: "not_performed", message: "It was found not to have happened." } as const;
  return conclude(link, entry, outcome === "done" ? { status: "done", result: null } : never);
}
