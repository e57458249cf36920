import type {
  OperationOwner,
  OperationRecord,
  Outcome,
  Revision,
  StoredApproval,
} from "../../../storage/company/operations.ts";
import type { Invocation } from "../../actions/invocation.ts";
import type { Caller } from "../../caller.ts";
import { reportOutcome } from "../../conversations/outcomes.ts";
import { ProtocolError, Unavailable } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { DECLINED } from "../../operations/pages.ts";
import { recoverOperation } from "../../operations/recovery.ts";
import { checkStable } from "../../operations/revisions.ts";
import { withSummary } from "../shared/summaries.ts";
import { EXPIRED } from "./wire.ts";

/** 4: wherever it came up, an operation is confirmed in one place. No other version takes an approval through this. */
const CHANNEL = "endpoint";
/** Each lost race means that another request moved the row on, so a few rounds are plenty. */
const MAX_ROUNDS = 8;

type Parts = Pick<Exchange, "company" | "trace">;

/** Tries `step` until it gives something. It gives nothing when the row changed meanwhile. */
export async function untilDecided<Result>(step: () => Promise<Result | undefined>): Promise<Result> {
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const result = await step();
    if (result) return result;
  }
  throw new Unavailable("An operation has too many writers at once.");
}

/** 3.2. */
export function ownerOf({ agent, session, account }: Caller): OperationOwner {
  const sessionId = account === undefined ? session?.id : undefined;
  return { clientId: agent?.clientId ?? "", userId: session?.userId ?? "", sessionId, account, channel: CHANNEL };
}

export function notFound(): ProtocolError {
  return new ProtocolError("approval", 404, "operation_not_found", "There is no such operation.");
}

export async function findTracked({ company }: Parts, id: string): Promise<OperationRecord> {
  const record = await company.store.operations.findOperation(id);
  if (record?.owner.channel !== CHANNEL) throw notFound();
  return record;
}

/** The operation as it stands. An expiry is written down before it is told, so that no replica's clock can undo it. */
export async function refresh(parts: Parts, record: OperationRecord): Promise<OperationRecord> {
  const { company, trace } = parts;
  if (record.outcome) return record;
  if (record.state !== "proposed") {
    const outcome = await recoverOperation(company, record, trace);
    return outcome ? { ...record, state: "settled", outcome } : record;
  }
  if (record.revision.expiresAt >= company.clock()) return record;
  await dismiss(parts, record, EXPIRED);
  return refresh(parts, await findTracked(parts, record.id));
}

/** Ends a proposal, unless it was confirmed or revised meanwhile. */
export async function dismiss(
  { company, trace }: Parts,
  record: OperationRecord,
  outcome: Outcome,
  approval?: StoredApproval,
): Promise<void> {
  if (!(await company.store.operations.dismissOperation(record, outcome, approval))) return;
  trace.ok("outcome", `${record.action} did not happen`, { operation_id: record.id });
  await reportOutcome(company, record, outcome).catch((error: unknown) => trace.fault(error));
}

/** 7. An action that has begun cannot be stopped, so it is left to end. */
export function cancel(parts: Parts, id: string): Promise<OperationRecord> {
  return untilDecided(async () => {
    const record = await refresh(parts, await findTracked(parts, id));
    if (record.state !== "proposed") return record;
    return void (await dismiss(parts, record, DECLINED));
  });
}

/** 3.1: the summary is stored with the terms, so that not even a new release changes a revision. */
export function numbered({ action }: Invocation, revision: Revision, number: number): Revision {
  return { ...withSummary(revision, `${action.description}\n\n`), number };
}

/** Makes `fresh` the next revision, unless the operation was confirmed, ended or revised meanwhile. */
export async function revise(invocation: Invocation, record: OperationRecord, fresh: Revision): Promise<void> {
  const { company, action, trace } = invocation;
  await checkStable(invocation, record.revision, fresh);
  const number = (record.revision.number ?? 1) + 1;
  if (await company.store.operations.reviseOperation(record, numbered(invocation, fresh, number)))
    trace.ok("proposal", `Proposed new terms for ${action.name}`, { operation_id: record.id, revision: number });
}

/** An operation that is being performed can make `propose` fail, which then says nothing of the request. */
export async function throwUnlessMoved(parts: Parts, seen: OperationRecord, error: unknown): Promise<undefined> {
  const { state, revision } = await findTracked(parts, seen.id);
  if (state === "proposed" && revision.id === seen.revision.id) throw error;
  return undefined;
}
