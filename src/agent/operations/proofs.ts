import { saysUnfinished } from "../../protocol/operations.ts";
import { MINUTE } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import type { Attempt } from "./attempt.ts";
import { type Content, type Entry, expiryOf } from "./entries.ts";

/** How far the Company's clock may be ahead of ours. */
const CLOCK_SKEW = MINUTE;

/**
 * Whether the answer to one copy of an approval shows that no other copy was performed either (Operations 7). Until
 * the revision expires the Company must remember performing it, and says so before it looks at anything else, but
 * only to the account that the operation belongs to.
 */
export function provesNotPerformed(link: Link, entry: Entry, { verdict, grantId }: Attempt): boolean {
  const { offer, sentUnder, renewedBy } = entry.content;
  if (verdict.kind === "final" && verdict.ending) return true;
  if (!offer || renewedBy) return false;
  // At a desk only the operation's state counts. While it is proposed in a later revision, none was confirmed.
  if (link.company.dialect.operations.desk)
    return verdict.kind === "operation" || (verdict.kind === "turned_away" && !!verdict.needsUser);
  // 8.3: all copies of a message are one request, and have one answer.
  if (entry.content.request.conversation) return verdict.kind === "final";
  // A later copy may have gone in a new Session, where it would count as a request without an approval.
  if (isSessionBound(link, entry.content)) return false;
  const { operation_id } = offer.operation;
  const isRemembered = link.agent.clock() + CLOCK_SKEW < expiryOf(entry);
  if (verdict.kind === "operation") return isRemembered && verdict.operation.operation_id === operation_id;
  if (verdict.kind !== "final" || !verdict.ownError || saysUnfinished(verdict.ownError)) return false;
  const named = verdict.ownError.operation_id;
  if (typeof named === "string") return named === operation_id;
  return isRemembered && (!offer.signedIn || (grantId !== undefined && grantId === sentUnder));
}

/** Whether an approval of these terms counts as none outside the Session that got them. */
export function isSessionBound({ company }: Link, { offer, request }: Content): boolean {
  return !!offer && !offer.signedIn && !request.conversation && !company.dialect.operations.outliveSession;
}
