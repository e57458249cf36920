import { PapaverError } from "../../protocol/errors.ts";
import { OPERATIONS } from "../../protocol/operations.ts";
import { unixSeconds } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import { currentGrantId } from "../oauth/tokens.ts";
import type { ApproveOptions, CallResult } from "../results.ts";
import { linkAsBegun, versionLost } from "../resumption.ts";
import { currentSession } from "../sessions/headers.ts";
import { sendUnapproved, unknown } from "./call.ts";
import {
  blockedBy,
  type Content,
  type Entry,
  expiryOf,
  findEntry,
  findUnsettled,
  holdForApproval,
  newLease,
  sealContent,
  toPending,
} from "./entries.ts";
import { type Cover, findCover } from "./instructions.ts";
import { close, hasOtherTerms, recordIfUnmoved } from "./outcomes.ts";
import { isSessionBound } from "./proofs.ts";
import { isRepeatable, sendApproved, withPrevious } from "./sending.ts";

const SUPERSEDED = { status: "failed", code: "superseded", message: "Other terms took the place of these." } as const;

type Statement = NonNullable<Content["approval"]>;

/*
 * What the app can do with a stored call. Each reads the row, and changes it only if it is still as it was read, so
 * any number of tasks and processes can act on one ID at once.
 */

/** `onlyProposes` tells whether the Company still says of a tool that it does nothing without an approval. */
export async function approve(
  link: Link,
  id: string,
  options: ApproveOptions,
  onlyProposes: (tool: string) => boolean = () => false,
): Promise<CallResult> {
  const approval = statementOf(link, id, options);
  for (;;) {
    const entry = await findEntry(link, id);
    const begun = entry.row.state === "pending" ? await linkAsBegun(link, entry.content) : link;
    if (!begun) return versionLost(entry.content);
    // What one version's description says of a tool need not hold in another, so `onlyProposes` is not passed on.
    if (begun !== link) return approve(begun, id, options);
    const obstacle = await findObstacle(link, entry, approval);
    if (obstacle) return obstacle;

    const { content } = entry;
    const isExpired = expiryOf(entry) <= link.agent.clock();
    const isBinding = !!content.offer && link.company.extensions.has(OPERATIONS);
    const isOtherSignIn = (content.askedUnder ?? null) !== (await currentGrantId(link));
    let claimed: Entry | undefined;
    // A conversation has no request to repeat. There an approval that has expired gets the new revision (Operations 6).
    // A desk alone knows whether the terms have expired or were confirmed elsewhere.
    const isCompanysCall = content.request.conversation || (isBinding && link.company.dialect.operations.desk);
    if (isCompanysCall || (!isExpired && (content.offer ? isBinding : !isOtherSignIn))) {
      claimed = await claim(link, entry, approval);
    } else if (isBinding && content.onlyProposes && onlyProposes(content.tool)) {
      return replace(link, entry, approval, await sendUnapproved(link, content, "proposal"), isOtherSignIn);
    } else if (isBinding && (!isOtherSignIn || content.request.channel === "website")) {
      // A website's request only looks a reference up, so it does no harm under any sign-in.
      claimed = await claimRenewal(link, entry, approval);
    } else {
      // Whatever we sent might be acted on, for an account or on terms that the User has not seen.
      return replace(link, entry, approval, await holdForApproval(link, content), isOtherSignIn);
    }
    if (claimed) return sendApproved(link, claimed, false);
  }
}

/** Operations 5: approves the terms that a call has just got, if a standing instruction covers them. */
export async function followInstructions(link: Link, target: string, result: CallResult): Promise<CallResult> {
  // The terms of a request are only our own words: they do not bind the Company to a price or anything else.
  if (result.status !== "needs_approval" || result.pending.source !== "company") return result;
  const { id, tool, terms } = result.pending;
  for (;;) {
    const cover = await findCover(link, tool, target, terms);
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
  const { offer } = entry.content;
  if (offer && (offer.operation.needsUser || !link.company.dialect.operations.agentMayApprove)) {
    link.trace.refused("decision", "Only the User may approve these terms", { id });
    return { status: "needs_approval", pending: toPending(link, entry) };
  }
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
  const approved = {
    ...content,
    approval,
    standing: cover?.standing,
    sentUnder: await currentGrantId(link),
    sentIn: isSessionBound(link, content) ? await currentSession(link) : undefined,
    renewedBy: undefined,
  };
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

/**
 * Expired terms are asked for again without the approval, which could only fail. The Company may now just act, so
 * that request is a write: recorded first, and sent once.
 */
async function claimRenewal(link: Link, { row, content }: Entry, { approver }: Statement): Promise<Entry | undefined> {
  const renewed = { ...content, renewedBy: approver };
  const changes = { ...newLease(link), decided_at: row.decided_at, sealed: await sealContent(link, row.id, renewed) };
  const isOurs = await link.agent.store.approvals.claimApproval(row, { ...changes, byAgent: approver === "agent" });
  return isOurs ? { row: { ...row, ...changes, state: "sent" }, content: renewed } : undefined;
}

/** Puts fresh terms in the place of those that can no longer be approved. */
async function replace(
  link: Link,
  entry: Entry,
  { approver }: Statement,
  fresh: CallResult,
  isOtherSignIn: boolean,
): Promise<CallResult> {
  if (fresh.status === "needs_sign_in" || fresh.status === "failed") return fresh;
  const result = withPrevious(link, entry, fresh);
  const isContested = approver === "agent" && (isOtherSignIn || hasOtherTerms(result));
  if (await close(link, entry, result, { isContested })) return result;
  // Another task was first, and its new terms are the ones to show.
  if (result.status === "needs_approval") await close(link, await findEntry(link, result.pending.id), SUPERSEDED);
  return resume(link, entry.row.id);
}

/** Gives what is known of a stored call. An operation whose outcome is unknown gets the same approval again (Operations 7). */
export async function resume(link: Link, id: string): Promise<CallResult> {
  await findUnsettled(link, (await findEntry(link, id)).row.tool);
  for (;;) {
    const entry = await findEntry(link, id);
    const { row, content } = entry;
    if (content.result) return content.result;
    if (row.state === "pending") return { status: "needs_approval", pending: toPending(link, entry) };
    const begun = await linkAsBegun(link, content);
    if (!begun) return unknown(link, id, `${versionLost(content).message} Look it up, then settle it.`);
    if (!isRepeatable(begun, entry))
      return unknown(link, id, "To send it again could do it twice. Look it up, then settle it.");

    const lease = newLease(link);
    if (await link.agent.store.approvals.moveApproval(row, lease))
      return sendApproved(begun, { row: { ...row, ...lease }, content }, true, row.lease_until);
  }
}

export async function settle(link: Link, id: string, outcome: "done" | "never"): Promise<CallResult> {
  if (outcome !== "done" && outcome !== "never")
    throw new PapaverError("invalid_argument", 'settle needs "done" or "never".');
  const never = { status: "failed", code: "not_performed", message: "It was found not to have happened." } as const;
  const result: CallResult = outcome === "done" ? { status: "done", result: null } : never;
  for (;;) {
    const entry = await findEntry(link, id);
    if (entry.content.result) return entry.content.result;
    if (entry.row.state === "pending")
      throw new PapaverError("invalid_argument", "Nothing was sent yet: approve or reject it.");
    if (entry.row.lease_until > link.agent.clock())
      return unknown(link, id, "It is still on its way, so it cannot be settled yet.");
    if (await recordIfUnmoved(link, entry, result)) return result;
  }
}
