import type { WireOperation } from "../../protocol/operations.ts";
import type { Link } from "../link.ts";
import { resume } from "../operations/decisions.ts";
import {
  type Entry,
  findEntry,
  holdForApproval,
  listEntries,
  type ToolCall,
  toPending,
} from "../operations/entries.ts";
import { conclude } from "../operations/sending.ts";
import type { Result } from "../operations/verdicts.ts";
import type { WebsiteResult } from "./api.ts";
import { type Answer, askEndpoint, isStale, refusalIn } from "./endpoint.ts";
import { WEBSITE_TOOL } from "./references.ts";

/** A reference that the browser has received. */
export interface Sighting {
  call: ToolCall;
  /** Whether the join was. */
  signedIn: boolean;
  /** The ID of the website's approval that was open at the time. */
  earlier: Promise<string | undefined>;
}

/** The website's approval that was sent and is not known to have ended. There is at most one. */
export async function findOpenApproval({ agent, userId }: Link): Promise<string | undefined> {
  return (await agent.store.approvals.listApprovals(userId, "sent", WEBSITE_TOOL))[0]?.id;
}

/** Operations 7: nobody is asked about a new reference until the earlier one has been looked up. */
export async function takeUp(link: Link, sighting: Sighting): Promise<WebsiteResult> {
  const openThen = await sighting.earlier;
  for (const id of new Set([openThen, await findOpenApproval(link)])) {
    if (id === undefined) continue;
    const earlier = await findEntry(link, id);
    const replacement = id === openThen && (await replaceIfUnused(link, earlier, sighting));
    if (replacement) return replacement;
    const result = await resume(link, id);
    if (result.status === "done") return { status: "already_done", earlier: toPending(link, earlier) };
    if (result.status === "unknown") return result;
    if (result.status === "needs_approval" && isSameReference(earlier.content, sighting.call)) return result;
  }

  const { verdict, signedIn, progress } = await fetchOperation(link, sighting);
  if (verdict.kind === "operation") return offer(link, sighting.call, verdict.operation, signedIn);
  // It has been approved since it was seen.
  if (progress) return { status: "none" };
  return isStale(verdict) ? { status: "needs_repeat" } : refusalIn(verdict);
}

/**
 * The browser repeated its request and the recorded approval went unused, so the terms have changed. Ending the earlier
 * row with the new terms leaves them to the User, if only the Agent had approved it (Operations 5).
 */
async function replaceIfUnused(link: Link, earlier: Entry, sighting: Sighting): Promise<WebsiteResult | undefined> {
  const { row, content } = earlier;
  if (row.state !== "sent" || !content.offer || isSameReference(content, sighting.call)) return undefined;
  if (content.version !== link.company.dialect.version) return undefined;
  const { operation_id } = content.offer.operation;
  const { progress } = await askEndpoint(link, content, content.offer.signedIn ? "wanted" : "none");
  if (progress?.status !== "approved" || progress.operation_id !== operation_id) return undefined;

  const { verdict, signedIn } = await fetchOperation(link, sighting);
  if (verdict.kind !== "operation") return undefined;
  // Otherwise it may be another action, and the earlier one may yet be performed.
  if (verdict.operation.operation_id !== operation_id && sighting.call.input.url !== content.input.url)
    return undefined;
  const offered = await offer(link, sighting.call, verdict.operation, signedIn);
  const result = { ...offered, previous: toPending(link, earlier) };
  await conclude(link, earlier, result);
  return result;
}

/** A browser can sign out on the website (6), and its operations can then be had only without a token (Operations 3). */
async function fetchOperation(link: Link, { call, signedIn }: Sighting): Promise<Answer> {
  const answer = await askEndpoint(link, call, signedIn ? "wanted" : "none");
  if (!answer.signedIn || !isStale(answer.verdict)) return answer;
  const signedOut = await askEndpoint(link, call, "none");
  return signedOut.verdict.kind === "operation" ? signedOut : answer;
}

/** A page that is reloaded refers to the same terms again, and the User is asked about them once. */
async function offer(
  link: Link,
  call: ToolCall,
  operation: WireOperation,
  signedIn: boolean,
): Promise<Result<"needs_approval">> {
  const known = (await listEntries(link, "pending")).find(
    ({ content }) =>
      content.tool === WEBSITE_TOOL &&
      content.offer?.operation.operation_id === operation.operation_id &&
      content.offer.operation.revision === operation.revision,
  );
  if (known) return { status: "needs_approval", pending: toPending(link, known) };
  return holdForApproval(link, call, { operation, signedIn });
}

function isSameReference(one: ToolCall, other: ToolCall): boolean {
  return one.request.body === other.request.body;
}
