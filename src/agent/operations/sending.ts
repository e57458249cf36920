import { OPERATIONS, type WireApproval } from "../../protocol/operations.ts";
import { storeTerms } from "../conversations/terms.ts";
import type { Link } from "../link.ts";
import type { CallResult } from "../results.ts";
import { type AttemptOptions, attempt } from "./attempt.ts";
import { leaveUnknown, offerToUser, unknown } from "./call.ts";
import { type Entry, findEntry, toPending } from "./entries.ts";
import type { Operation } from "./format.ts";
import { hasLapsed } from "./instructions.ts";
import { recordIfUnmoved, recordOutcome, release } from "./outcomes.ts";
import { provesNotPerformed } from "./proofs.ts";
import { beginRenewal, hasExpired, leaveToUser, takeBack } from "./setbacks.ts";
import type { Verdict } from "./verdicts.ts";

/**
 * Sends the request of a row that is marked as sent, and records what came of it. `wasInDoubt` says that an earlier
 * copy may have been acted on, and `leasedUntil` how long one may still be on its way. If this process dies here, the
 * row stays sent, which reads as unknown.
 */
export async function sendApproved(
  link: Link,
  claimed: Entry,
  wasInDoubt: boolean,
  leasedUntil = 0,
): Promise<CallResult> {
  const { row, content } = claimed;
  link.trace.ok("approval", describeSending(link, claimed), { id: row.id });
  const sent = await attempt(link, content, await optionsFor(link, claimed, wasInDoubt));
  const { verdict } = sent;
  const entry = { row, content: { ...content, ending: verdict.kind === "final" ? verdict.ending : undefined } };
  const giveUp = async (): Promise<CallResult> =>
    (await release(link, entry, leasedUntil)) ?? unknown(link, row.id, whyUnknown(verdict));

  if (verdict.kind === "silence") return leaveUnknown(link, entry, verdict, leasedUntil);
  if (verdict.kind === "final" && verdict.result.status === "done") {
    // Operations 7: a Company may answer so while it does not know itself. Without an operation it is the last word.
    return verdict.isUnfinished && isRepeatable(link, entry) ? giveUp() : conclude(link, entry, verdict.result);
  }

  // This copy did nothing. That ends the matter if it was the only one, or if the answer speaks for all.
  const isProved = provesNotPerformed(link, entry, sent);
  const { row: latest } = await findEntry(link, row.id);
  if (!isProved && (wasInDoubt || sent.inDoubt || latest.lease !== row.lease)) return giveUp();
  if (verdict.kind === "turned_away")
    return (await (verdict.needsUser ? leaveToUser(link, entry) : takeBack(link, entry, verdict.result))) ?? giveUp();
  const renewal = !wasInDoubt && hasExpired(verdict) && (await beginRenewal(link, claimed));
  if (renewal) return sendApproved(link, renewal, false);
  const result =
    verdict.kind === "operation" ? await offerAgain(link, entry, verdict.operation, sent.signedIn) : verdict.result;
  if (isProved || latest.state !== "sent") return conclude(link, entry, result);
  return (await recordIfUnmoved(link, entry, result)) ? result : giveUp();
}

/** Only an operation is performed at most once however often it is sent, and only while the Company offers them. */
export function isRepeatable({ company }: Link, { content }: Entry): boolean {
  return (!!content.watch || (!!content.offer && !content.renewedBy)) && company.extensions.has(OPERATIONS);
}

async function optionsFor(link: Link, entry: Entry, wasInDoubt: boolean): Promise<AttemptOptions> {
  const { offer, askedUnder = null, sentIn, watch } = entry.content;
  if (watch) return { watch, repeatable: true, account: "wanted" };
  const approval = approvalOf(entry);
  // The Company ties an approval to the account. For any other request we must.
  if (!approval) return { repeatable: false, account: "wanted", onlyGrant: askedUnder };
  // Operations v1 5.1: a permission must still be in effect, and a desk can tell the outcome without another copy.
  if (wasInDoubt && link.company.dialect.operations.desk && (await hasLapsed(link, entry.content)))
    return { watch: { operationId: approval.operation_id }, repeatable: true, account: "wanted" };
  const oneSession = sentIn === undefined ? undefined : { sid: wasInDoubt ? sentIn : undefined };
  const account = offer?.signedIn ? "wanted" : "none";
  return { approval, repeatable: isRepeatable(link, entry), account, oneSession, isRetry: wasInDoubt };
}

function approvalOf({ content: { offer, approval, renewedBy } }: Entry): WireApproval | undefined {
  if (!offer || !approval || renewedBy) return undefined;
  const { operation_id, revision } = offer.operation;
  return { operation_id, revision, ...approval };
}

function describeSending({ company }: Link, { content: { offer, renewedBy, watch } }: Entry): string {
  if (watch) return watch.cancels ? "Asking the Company to stop the operation" : "Looking the operation up";
  if (renewedBy) return "The terms have expired, so the request is sent again without an approval";
  if (offer && company.dialect.operations.desk) return "Confirming the operation";
  return offer ? "Sending the same request again, with the approval" : "Sending the approved request";
}

async function offerAgain(link: Link, entry: Entry, operation: Operation, signedIn: boolean): Promise<CallResult> {
  const approved = entry.content.offer?.operation;
  if (approved?.operation_id === operation.operation_id && approved.revision === operation.revision) {
    return {
      status: "failed",
      code: "invalid_response",
      message: "The Company answered the approval with the same revision.",
    };
  }
  const { conversation } = entry.content.request;
  if (conversation) {
    // A message may bring the same revision, which must then have the same ID.
    const terms = await storeTerms(
      { link, conversationId: conversation.id, signedIn },
      conversation.eventId,
      operation,
    );
    return withPrevious(link, entry, { status: "needs_approval", pending: toPending(link, terms) });
  }
  return withPrevious(link, entry, await offerToUser(link, entry.content, operation, signedIn));
}

export function withPrevious(link: Link, entry: Entry, result: CallResult): CallResult {
  return result.status === "needs_approval" ? { ...result, previous: toPending(link, entry) } : result;
}

/** Records the result of a sent row, and gives the one that stands. */
export function conclude(link: Link, entry: Entry, result: CallResult): Promise<CallResult> {
  return recordOutcome(link, entry, result);
}

function whyUnknown(verdict: Verdict): string {
  if (verdict.kind === "final") {
    if (verdict.result.status === "done") return "The Company has accepted it, and has not finished. Resume it later.";
    const said = verdict.result.status === "failed" ? ` ${verdict.result.message}` : "";
    return `A later copy was refused, which does not tell. Resume it, or look it up and settle it.${said}`;
  }
  if (verdict.kind === "operation")
    return "The Company now offers new terms, which does not tell. Look it up, then settle it.";
  if (verdict.result.status === "failed") return verdict.result.message;
  return `Sign in again with ${verdict.result.scopes.join(" ")}, then resume it.`;
}
