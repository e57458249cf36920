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
  forgetAt,
  sealContent,
  toPending,
} from "./entries.ts";
import { type Cover, findCover } from "./instructions.ts";
import { conclude, sendApproved, withPrevious } from "./sending.ts";

const SUPERSEDED = { status: "failed", code: "superseded", message: "Other terms took the place of these." } as const;

type Statement = NonNullable<Content["approval"]>;

/*
 * What the app can do with a stored call. Each reads the row, and changes it only if it is still as it was read, so
 * any number of tasks and processes can act on one ID at once.
 */

export async function approve(link: Link, id: string, options: ApproveOptions): Promise<CallResult> {
  const approval = statementOf(link, id, options);
  for (;;) {
    const entry = await findEntry(link, id);
    const obstacle = await findObstacle(link, entry, approval);
    if (obstacle) return obstacle;
    if (expiryOf(entry) <= link.agent.clock()) return renew(link, entry);
    const claimed = await claim(link, entry, approval);
    if (claimed) return sendApproved(link, claimed, false);
  }
}

/** Operations 5: approves the terms that a call has just got, if a standing instruction covers them. */
export async function followInstructions(link: Link, result: CallResult): Promise<CallResult> {
  // The terms of a request are only our own words: they do not bind the Company to a price or anything else.
  if (result.status !== "needs_approval" || result.pending.source !== "company") return result;
  const { id, tool, terms } = result.pending;
  for (;;) {
    const cover = await findCover(link, tool, terms);
    if (!cover) return result;
    const entry = await findEntry(link, id);
    const approval = statementOf(link, id, { approver: "agent" });
    const obstacle = await findObstacle(link, entry, approval);
    if (obstacle) return obstacle;
    // Either may have expired while an earlier call of the tool was waited for.
    if (Math.min(expiryOf(entry), cover.expiresAt) <= link.agent.clock()) return result;
    const claimed = await claim(link, entry, approval, cover);
    if (claimed) return sendApproved(link, claimed, false);
  }
}

/** The result to give, if this approval must not be sent now. */
async function findObstacle(link: Link, entry: Entry, { approver }: Statement): Promise<CallResult | undefined> {
  const { id, state, tool } = entry.row;
  if (state !== "pending") return resume(link, id);
  const unsettled = await findUnsettled(link, tool);
  if (unsettled) return unsettled.id === id ? resume(link, id) : blockedBy(unsettled);
  if (approver === "user") return undefined;
  if ((await link.agent.store.approvals.listApprovals(link.userId, "contested", tool)).length === 0) return undefined;
  link.trace.refused(
    "decision",
    "The Company declined or changed the last terms of this action, so the User must decide",
    { id },
  );
  return { status: "needs_approval", pending: toPending(link, entry) };
}

/** Records the approval before it is sent. Gives nothing if another task changed what it rests on. */
async function claim(
  link: Link,
  { row, content }: Entry,
  approval: Statement,
  cover?: Cover,
): Promise<Entry | undefined> {
  const { approvals } = link.agent.store;
  const byAgent = approval.approver === "agent";
  const approved = { ...content, approval, standing: cover?.standing };
  const changes = {
    ...newLease(link),
    decided_at: link.agent.clock(),
    sealed: await sealContent(link, row.id, approved),
  };
  if (!(await approvals.claimApproval(row, { ...changes, byAgent, charge: cover?.charge }))) return undefined;
  if (!byAgent) await approvals.endContest(link.userId, row.tool);
  link.trace.ok("decision", `The ${byAgent ? "Agent, on the User's instruction," : "User"} approved`, {
    id: row.id,
    ...(cover && { instruction: cover.standing.id }),
  });
  return { row: { ...row, ...changes, state: "sent" }, content: approved };
}

/** Operations 6. The row's ID is the reference: it is random, and only ever goes to one Company. */
function statementOf({ agent }: Link, id: string, options: ApproveOptions): Statement {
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
  if (result.status === "needs_approval") await close(link, await findEntry(link, result.pending.id), SUPERSEDED);
  return resume(link, entry.row.id);
}

/** Ends a pending row whose approval was never sent. */
async function close(link: Link, { row, content }: Entry, result: CallResult, rejected = false): Promise<boolean> {
  const sealed = await sealContent(link, row.id, { ...content, result, rejected });
  const decided_at = rejected ? link.agent.clock() : row.decided_at;
  return link.agent.store.approvals.moveApproval(row, {
    state: "settled",
    sealed,
    decided_at,
    forget_at: forgetAt(link, { decided_at }),
  });
}

export async function reject(link: Link, id: string): Promise<boolean> {
  const rejected = { status: "failed", code: "rejected", message: "The User rejected these terms." } as const;
  for (;;) {
    const entry = await findEntry(link, id);
    if (entry.row.state !== "pending") return entry.content.rejected === true;
    if (!(await close(link, entry, rejected, true))) continue;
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
