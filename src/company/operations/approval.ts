import { randomId } from "../../protocol/ids.ts";
import type { WireApproval } from "../../protocol/operations.ts";
import { coversScopes } from "../../protocol/scopes.ts";
import { after } from "../../protocol/time.ts";
import {
  ERASED_CHANNEL,
  type OperationOwner,
  type OperationRecord,
  type Outcome,
} from "../../storage/company/operations.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";
import { Refusal } from "../actions/signals.ts";
import { ProtocolError } from "../http/errors.ts";
import { answerDecline, askDecline } from "./declining.ts";
import { perform } from "./performance.ts";
import { findRecorded } from "./recorded.ts";
import { recoverOperation } from "./recovery.ts";
import { askApproval, asksTheSame, checkStable, countProposal, hasSameBasis, quote, toOperation } from "./revisions.ts";

/** Each lost race means that another request moved the row on, so a few rounds are plenty. */
export const MAX_ROUNDS = 5;

/** Operations 6, "What the Company checks", in its order. */
export async function operate(invocation: Invocation): Promise<Answer> {
  const { company, caller, channel } = invocation;
  const approval =
    invocation.stage === "recorded" ? await findRecorded(invocation, ownerOf(invocation)) : invocation.readApproval();
  if (!approval) return proposeAnew(invocation);

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const record = await company.store.operations.findOperation(approval.operation_id);

    // Check 1: this Session can approve it.
    const owner = record?.owner;
    const { clientId, userId, sessionId } = ownerOf(invocation);
    // New terms would say that it was not performed, and invite a second approval.
    const erased = erasedOutcome(record, clientId);
    if (erased) return invocation.stage === "record" ? { kind: "done" } : erased;
    const isSameUser = owner?.clientId === clientId && owner.userId === userId;
    if (!record || !isSameUser || owner.channel !== channel) return disregard(invocation);
    // The approval may have come with a request for another action, whose scopes must not open this one's result.
    const scopes = company.settings.actions.get(record.action)?.scopes ?? [];
    if (owner.account !== undefined && caller.account === undefined) return { kind: "needs_scopes", scopes };
    if (owner.account !== caller.account || owner.sessionId !== sessionId) return disregard(invocation);

    // Check 2: it has not been performed, and is not being performed.
    if (record.state !== "proposed") {
      if (invocation.stage === "record") return { kind: "done" };
      return coversScopes(caller.scopes, scopes) ? repeatOutcome(invocation, record) : { kind: "needs_scopes", scopes };
    }
    // A copy of this request has recorded it meanwhile.
    if (invocation.stage === "record" && record.approval?.revision === approval.revision) return { kind: "done" };

    const answer = await checkAndPerform(invocation, record, approval);
    if (answer) return answer;
  }
  return { kind: "unsettled", operationId: approval.operation_id };
}

/** All that its client is still told of an operation whose customer was erased. */
export function erasedOutcome(record: OperationRecord | undefined, clientId: string): Outcome | undefined {
  if (record?.owner.channel !== ERASED_CHANNEL || record.owner.clientId !== clientId) return undefined;
  return record.outcome?.kind === "refused" ? { ...record.outcome, operationId: record.id } : record.outcome;
}

/** An ordinary MCP client has no User ID. Its operations always have an account, and the channel of our own page. */
export function ownerOf({ caller: { agent, session, account }, channel, edition }: Invocation): OperationOwner {
  const sessionId = account === undefined && edition.operations.staysInSession ? session?.id : undefined;
  return { clientId: agent?.clientId ?? "", userId: session?.userId ?? "", sessionId, account, channel };
}

async function proposeAnew(invocation: Invocation): Promise<Answer> {
  const { company, action } = invocation;
  await countProposal(invocation);
  const { revision } = await quote(invocation);
  const id = randomId("op");
  await company.store.operations.proposeOperation(id, ownerOf(invocation), action.name, revision);
  return askApproval(invocation, id, revision);
}

function disregard(invocation: Invocation): Promise<Answer> {
  invocation.trace.refused("approval", "The approval is not for an operation of this caller and action");
  return proposeAnew(invocation);
}

async function repeatOutcome({ company, trace }: Invocation, record: OperationRecord): Promise<Answer> {
  const outcome = await recoverOperation(company, record, trace);
  if (outcome) trace.ok("outcome", "Repeated the first answer", { operation_id: record.id });
  return outcome ?? { kind: "unsettled", operationId: record.id };
}

/** Gives `undefined` if the row changed meanwhile and must be read again. */
async function checkAndPerform(
  invocation: Invocation,
  record: OperationRecord,
  approval: WireApproval,
): Promise<Answer | undefined> {
  const { company, action, caller, trace } = invocation;
  const { operations } = company.store;
  // A copy of this request may be performing the action, and `propose` may be seeing its effect. So an answer that
  // says "not performed" stands only if the row is still as it was.
  const hasMoved = async (): Promise<boolean> => {
    const current = await operations.findOperation(record.id);
    return current?.state !== "proposed" || current.revision.id !== record.revision.id;
  };
  // A copy may also be on its way, or stalled before its claim. So a refusal of these very terms withdraws the
  // revision in the same step, and that copy can then only get new terms.
  const withdraw = (): Promise<boolean> =>
    operations.reviseOperation(record, { ...record.revision, id: randomId("void"), expiresAt: company.clock() - 1 });
  const details = { operation_id: record.id, revision: approval.revision };
  // Operations 6: a recorded approval is kept until it expires, whatever becomes of a request that found it.
  const isRecorded = invocation.stage === "recorded";
  let input: unknown;
  let isCopy = false;

  try {
    // Check 3: the revision is the latest, has not expired, and describes what this request asks for.
    if (record.action !== action.name) return await disregard(invocation);
    const stored = record.revision;
    isCopy = stored.id === approval.revision && asksTheSame(stored, { input: invocation.readInput() });
    const fresh = await quote(invocation);
    const isSameRequest = asksTheSame(stored, fresh.revision);
    const isSameBasis = hasSameBasis(stored, fresh.revision);
    if (!isSameRequest || !isSameBasis || stored.expiresAt < company.clock()) {
      if (isRecorded) return (await hasMoved()) ? undefined : await proposeAnew(invocation);
      if (isSameRequest && !isSameBasis) await checkStable(invocation, stored, fresh.revision);
      if (!(await operations.reviseOperation(record, fresh.revision))) return undefined;
      const why = !isSameRequest ? "is for another request" : isSameBasis ? "has expired" : "no longer holds";
      trace.refused("approval", `The approved revision ${why}`, details);
      return askApproval(invocation, record.id, fresh.revision);
    }
    if (stored.id !== approval.revision) {
      if (await hasMoved()) return undefined;
      trace.refused("approval", "The approved revision is not the latest", details);
      return askApproval(invocation, record.id, stored);
    }

    input = fresh.input;
    // A recorded approval was open to a decline when it came.
    const decline = !isRecorded && (await askDecline(invocation, record, approval, input));
    if (decline) return await answerDecline(invocation, record, approval, decline);
  } catch (error) {
    // A schema can read data too, so its "no" is as much a refusal as that of `propose`.
    const isFinal = isCopy && !isRecorded && (error instanceof Refusal || error instanceof ProtocolError);
    if (isFinal ? !(await withdraw()) : await hasMoved()) return undefined;
    throw error;
  }

  invocation.signal?.throwIfAborted();
  const now = company.clock();
  if (invocation.stage === "record") {
    if (!(await operations.recordApproval(record, approval, now))) return undefined;
    trace.ok("approval", `Recorded the ${approval.approver}'s approval for the browser's request`, details);
    return { kind: "done" };
  }
  if (!(await operations.claimOperation(record, approval, now, after(now, company.settings.lifetimes.run))))
    return undefined;
  trace.ok("approval", `Accepted the ${approval.approver}'s approval`, details);
  return perform(invocation, record, { ...caller, input, operation: toOperation(record, approval) });
}
