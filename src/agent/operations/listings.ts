import { PapaverError } from "../../protocol/errors.ts";
import type { Link } from "../link.ts";
import type { PendingApproval } from "../results.ts";
import type { Calls, LedgerEntry, UnknownCall } from "./api.ts";
import { type Entry, findEntry, KEEP, listEntries, openEntry, toPending } from "./entries.ts";
import { isRejected } from "./rejections.ts";

const MAX_PAGE = 1000;

/** Terms whose approval was turned away stay longer, for the ledger's sake, but wait no longer than others. */
export async function listPending(link: Link): Promise<PendingApproval[]> {
  const since = link.agent.clock() - KEEP;
  const entries = await listEntries(link, "pending");
  return entries
    .filter(({ row }) => (row.decided_at ?? row.created_at) >= since)
    .map((entry) => toPending(link, entry));
}

export async function listUnknown(link: Link): Promise<UnknownCall[]> {
  return (await listEntries(link, "sent")).map(({ row, content: { tool, input } }) => ({
    id: row.id,
    tool,
    input,
    sentAt: new Date(row.decided_at ?? row.created_at).toISOString(),
  }));
}

export async function listLedger(
  link: Link,
  { limit = 100, before }: Parameters<Calls["ledger"]>[0] = {},
): Promise<LedgerEntry[]> {
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_PAGE) {
    throw new PapaverError("invalid_argument", `limit must be a whole number from 1 to ${MAX_PAGE}.`);
  }
  const last = before === undefined ? undefined : (await findEntry(link, before)).row;
  const rows = await link.agent.store.approvals.listDecided(link.userId, limit, last);
  return Promise.all(rows.map(async (row) => toLedgerEntry(link, await openEntry(link, row))));
}

function toLedgerEntry(link: Link, entry: Entry): LedgerEntry {
  const { state, decided_at, created_at } = entry.row;
  const { approval, standing, rejected, result, ending } = entry.content;
  const { expiresAt: _, ...terms } = toPending(link, entry);
  const decided = {
    ...terms,
    decidedAt: new Date(decided_at ?? created_at).toISOString(),
    ...(ending?.summary && { report: ending.summary }),
  };
  const status = result?.status ?? (state === "sent" ? "unknown" : "needs_approval");
  const outcome = isRejected(entry.content) ? undefined : status;
  if (rejected || !approval) return { ...decided, decision: "rejected", by: "user", instruction: undefined, outcome };
  return {
    ...decided,
    decision: "approved",
    by: approval.approver,
    instruction: standing && { id: standing.id, words: standing.words },
    outcome,
  };
}
