import { PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import type { JsonObject } from "../../protocol/json.ts";
import type { WireApproval } from "../../protocol/operations.ts";
import { isStorable, printable } from "../../protocol/text.ts";
import { after, DAY, SECOND } from "../../protocol/time.ts";
import type { ApprovalRow } from "../../storage/agent/approvals.ts";
import type { Link } from "../link.ts";
import { currentGrantId } from "../oauth/tokens.ts";
import type { CallResult, PendingApproval } from "../results.ts";
import type { Beginning } from "../resumption.ts";
import { sealOf } from "../seals.ts";
import { poll } from "../sessions/patience.ts";
import type { CallRequest } from "./attempt.ts";
import type { Operation, Watch } from "./format.ts";
import type { Ending } from "./verdicts.ts";

/** How long terms wait for the User, and how long a result is kept for whoever asks again. */
export const KEEP: number = 30 * DAY;
/** How long a decision stays in the ledger: past the time in which a charge can usually be disputed. */
const LEDGER_KEEP = 2 * 365 * DAY;
/** A request that the User has not approved by then is shown again first. */
const REQUEST_LIFETIME = DAY;

/** A call of a tool. The request is kept as it was built, so that an approval repeats it exactly (Operations 6). */
export interface ToolCall {
  domain: string;
  tool: string;
  scopes: readonly string[];
  input: JsonObject;
  request: CallRequest;
  /** Whether the request was known to have no effect without an approval. */
  onlyProposes?: boolean | undefined;
}

/** What a row holds, sealed. */
export interface Content extends ToolCall, Beginning {
  /** The Company's terms, and whether they were returned signed in: they can be approved only the same way. */
  offer?: { operation: Operation; signedIn: boolean };
  /** The Session in which the approval was first sent, if it counts in no other. */
  sentIn?: string | undefined;
  approval?: Omit<WireApproval, "operation_id" | "revision">;
  /** The sign-in in use when the terms were stored, and when their approval was first sent. Null is signed out. */
  askedUnder?: string | null;
  sentUnder?: string | null;
  /** Set if the terms had expired, so that the request went without an approval: who had wanted to give one. */
  renewedBy?: WireApproval["approver"] | undefined;
  /** The standing instruction that the approval rests on, and what it took from that one's budget. */
  standing?: { id: string; words: string; amount: string } | undefined;
  /** Whether the last decision was the User's no. */
  rejected?: boolean;
  /** Set once all that is left to do is to learn how an operation ends. */
  watch?: Watch | undefined;
  ending?: Ending | undefined;
  result?: CallResult;
}

export interface Entry {
  row: ApprovalRow;
  content: Content;
}

/** An answer that is too large for the database is left out, or the call would stay unknown and block its tool. */
export async function sealContent({ agent, userId }: Link, id: string, content: Content): Promise<string> {
  const context = sealOf.approval(id, userId);
  const sealed = await agent.keyring.seal(context, content);
  if (!content.result || agent.store.approvals.hasRoomFor(sealed)) return sealed;
  return agent.keyring.seal(context, { ...content, result: withoutAnswer(content.result) });
}

function withoutAnswer(result: CallResult): CallResult {
  if (result.status === "done") return { ...result, result: null };
  return result.status === "failed" ? { ...result, body: null } : result;
}

/** When a row that ends or waits again now may be swept. */
export function forgetAt({ agent }: Link, { decided_at }: Pick<ApprovalRow, "decided_at">): number {
  return agent.clock() + (decided_at === null ? KEEP : LEDGER_KEEP);
}

export async function openEntry({ agent, userId }: Link, row: ApprovalRow): Promise<Entry> {
  return { row, content: await agent.keyring.open(sealOf.approval(row.id, userId), row.sealed) };
}

export function newLease({ agent }: Link): { lease: string; lease_until: number } {
  const { requestSeconds, waitSeconds } = agent.settings.limits;
  return { lease: randomId("lease"), lease_until: after(agent.clock(), requestSeconds + waitSeconds) };
}

async function addEntry(link: Link, state: "pending" | "sent", content: Content): Promise<Entry> {
  const row = await newRow(link, state, content);
  await link.agent.store.approvals.addApproval(row);
  return { row, content };
}

/** Records a write before it is sent. Gives nothing if another call of the tool is unsettled. */
export async function beginWrite(link: Link, call: ToolCall): Promise<Entry | undefined> {
  const content = { ...call, version: link.company.dialect.version };
  const row = { ...(await newRow(link, "sent", content)), ...newLease(link) };
  return (await link.agent.store.approvals.addSent(row)) ? { row, content } : undefined;
}

async function newRow(link: Link, state: "pending" | "sent", content: Content): Promise<ApprovalRow> {
  const id = randomId("apr");
  const now = link.agent.clock();
  return {
    id,
    user_id: link.userId,
    tool: content.tool,
    state,
    sealed: await sealContent(link, id, content),
    lease: null,
    lease_until: 0,
    created_at: now,
    decided_at: null,
    forget_at: state === "pending" ? now + KEEP : null,
  };
}

export async function findEntry(link: Link, id: string): Promise<Entry> {
  const row =
    typeof id === "string" && isStorable(id)
      ? await link.agent.store.approvals.findApproval(link.userId, id)
      : undefined;
  if (row) return openEntry(link, row);
  throw new PapaverError(
    "unknown_approval",
    `This User has no approval "${printable(String(id))}" at ${link.company.domain}.`,
  );
}

export async function listEntries(link: Link, state: ApprovalRow["state"]): Promise<Entry[]> {
  const rows = await link.agent.store.approvals.listApprovals(link.userId, state);
  return Promise.all(rows.map((row) => openEntry(link, row)));
}

/** The tool's call whose outcome is unknown, if there is one. Those on their way just now are waited for, each in turn. */
export async function findUnsettled({ agent, userId }: Link, tool: string): Promise<ApprovalRow | undefined> {
  const look = async (): Promise<ApprovalRow | undefined> =>
    (await agent.store.approvals.listApprovals(userId, "sent", tool))[0];
  const isOnItsWay = (row: ApprovalRow | undefined): boolean => !!row && row.lease_until > agent.clock();
  let row = await look();
  while (isOnItsWay(row)) {
    const awaited = row?.id;
    const hasMoved = await poll(agent.settings.limits.waitSeconds * SECOND, async () => {
      row = await look();
      return row?.id === awaited && isOnItsWay(row) ? undefined : true;
    });
    if (!hasMoved) break;
  }
  return row;
}

export function blockedBy({ id, tool }: ApprovalRow): CallResult {
  const message = `Nothing was sent, because an earlier ${tool} may or may not have happened. Resume or settle that first.`;
  return { status: "failed", code: "blocked", message, blockedBy: id };
}

export function expiryOf({ row, content }: Entry): number {
  return content.offer ? Date.parse(content.offer.operation.expires_at) : row.created_at + REQUEST_LIFETIME;
}

export function toPending({ company }: Link, entry: Entry): PendingApproval {
  const { domain, tool, input, request, offer } = entry.content;
  return {
    id: entry.row.id,
    company: { name: company.name, domain },
    tool,
    input,
    source: offer ? "company" : "request",
    summary: offer?.operation.summary,
    terms: offer?.operation.terms ?? {
      ...(request.mcp ? { tool: request.mcp.name } : { method: request.method }),
      url: request.url,
      input,
    },
    expiresAt: new Date(expiryOf(entry)).toISOString(),
  };
}

/** Stores terms for the User to decide on. */
export async function askUser(
  link: Link,
  call: ToolCall,
  offer?: Content["offer"],
): Promise<Extract<CallResult, { status: "needs_approval" }>> {
  const { domain, tool, scopes, input, request, onlyProposes } = call;
  const asked = { domain, tool, scopes, input, request, onlyProposes, askedUnder: await currentGrantId(link) };
  const entry = await addEntry(link, "pending", {
    ...asked,
    version: link.company.dialect.version,
    ...(offer && { offer }),
  });
  const message = offer
    ? `The Company proposed terms for ${tool}`
    : `${tool} may change something, so the User is asked first`;
  link.trace.ok("proposal", message, {
    id: entry.row.id,
    ...(offer && { operation_id: offer.operation.operation_id, revision: offer.operation.revision }),
  });
  return { status: "needs_approval", pending: toPending(link, entry) };
}
