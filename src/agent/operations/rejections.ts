import type { Link } from "../link.ts";
import { linkAsBegun } from "../resumption.ts";
import { type Content, type Entry, findEntry, newLease, sealContent } from "./entries.ts";
import { CANCELLED, EXPIRED } from "./format.ts";
import { close } from "./outcomes.ts";
import { isRepeatable, sendApproved } from "./sending.ts";

const REJECTED = { status: "failed", code: "rejected", message: "The User rejected these terms." } as const;

/** The no is stored before the Company is told, so it holds whatever becomes of that request. */
export async function reject(link: Link, id: string): Promise<boolean> {
  for (;;) {
    const entry = await findEntry(link, id);
    if (entry.row.state === "pending") {
      if (await close(link, entry, REJECTED, { rejected: true }))
        link.trace.ok("decision", "The User rejected the terms, so no approval is sent", { id });
      continue;
    }
    if (entry.row.state === "sent" && !(await withdraw(link, entry))) continue;
    if (isRejected(entry.content)) await decline(link, entry);
    const { content } = await findEntry(link, id);
    return isRejected(content) || codeOf(content) === CANCELLED || codeOf(content) === EXPIRED;
  }
}

/** Whether the User said no, and the action has not been found to be confirmed elsewhere. */
export function isRejected(content: Content): boolean {
  return !!content.rejected && codeOf(content) === REJECTED.code;
}

function codeOf({ result }: Content): string | undefined {
  return result?.status === "failed" ? result.code : undefined;
}

function hasDesk({ agent }: Link, content: Content): boolean {
  return !!agent.dialects.find(({ version }) => version === content.version)?.operations.desk;
}

/** Cancels rejected terms where the Company keeps them. If they were confirmed on its website, the row says so. */
async function decline(link: Link, { row, content }: Entry): Promise<void> {
  if (!content.offer || !hasDesk(link, content)) return;
  const begun = await linkAsBegun(link, content);
  const verdict = await begun?.company.dialect.operations.desk?.decline(begun, content.offer.operation);
  const { approvals } = link.agent.store;
  // An instruction that once covered the terms has had its charge back.
  const { result: _, standing: __, ...open } = content;
  if (verdict?.kind === "final" && verdict.result.status === "done") {
    const done = { ...open, result: verdict.result, ending: verdict.ending };
    await approvals.moveApproval(row, { sealed: await sealContent(link, row.id, done) });
  } else if (verdict?.kind === "silence" && verdict.watch) {
    const sealed = await sealContent(link, row.id, { ...open, watch: verdict.watch });
    await approvals.moveApproval(row, { state: "sent", sealed, forget_at: null });
  }
}

/**
 * Asks the Company to stop what was approved, where it can be asked. From then on `resume` asks that again, and sends
 * the approval no more. Gives false if another task moved the row first.
 */
async function withdraw(link: Link, entry: Entry): Promise<boolean> {
  const { row, content } = entry;
  const operationId = content.watch?.operationId ?? content.offer?.operation.operation_id;
  if (!operationId || !hasDesk(link, content)) return true;
  if (content.renewedBy && !content.watch) return true;
  const withdrawn = { ...content, watch: { operationId, cancels: true } };
  const begun = await linkAsBegun(link, content);
  const isReachable = !!begun && isRepeatable(begun, entry);
  const changes = {
    ...newLease(link),
    ...(!isReachable && { lease_until: row.lease_until }),
    sealed: await sealContent(link, row.id, withdrawn),
  };
  if (!(await link.agent.store.approvals.moveApproval(row, changes))) return false;
  link.trace.ok("decision", "The User withdrew their approval", { id: row.id });
  if (isReachable)
    await sendApproved(begun, { row: { ...row, ...changes }, content: withdrawn }, true, row.lease_until);
  return true;
}
