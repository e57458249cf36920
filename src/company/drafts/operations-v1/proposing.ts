import { randomId, sha256 } from "../../../protocol/ids.ts";
import { canonicalJson, type Json, toJson } from "../../../protocol/json.ts";
import type { OperationRecord } from "../../../storage/company/operations.ts";
import type { Invocation, Tracked } from "../../actions/invocation.ts";
import { conversationOf } from "../../conversations/outcomes.ts";
import { requesterOf } from "../../operations/confirmation.ts";
import { countProposal, hasSameBasis, quote } from "../../operations/revisions.ts";
import type { Proposer } from "./ownership.ts";
import { findTracked, numbered, ownerOf, refresh, revise, throwUnlessMoved, untilDecided } from "./records.ts";
import { type OperationV1, toWire } from "./wire.ts";

/** 4: until it is final, the same request gets the same operation, on whichever channel it comes. */
export async function propose(invocation: Invocation): Promise<Tracked> {
  const { company, edition, action, caller, trace } = invocation;
  const key = await sha256(canonicalJson([ownerOf(caller), action.name, invocation.readInput()]));
  const record = await untilDecided(async () => {
    const found = await company.store.operations.findRequested(key);
    return found ? proposeAgain(invocation, await refresh(invocation, found)) : proposeAnew(invocation, key);
  });
  const operation = toWire(company.settings, edition, record);
  trace.ok("proposal", `Proposed terms for ${action.name}`, { operation_id: record.id, revision: operation.revision });
  const text = `${operation.summary}\n\n${nextStep(operation)}`;
  return { kind: "tracked", operation, isConfirmed: record.state !== "proposed", text };
}

async function proposeAnew(invocation: Invocation, key: string): Promise<OperationRecord | undefined> {
  const { company, action, caller } = invocation;
  const { operations } = company.store;
  await countProposal(invocation);
  const revision = numbered(invocation, (await quote(invocation)).revision, 1);
  const id = randomId("op");
  await operations.proposeOperation(id, ownerOf(caller), action.name, revision, { key, requester: asker(invocation) });
  // There is none if a copy of this request was first.
  return operations.findOperation(id);
}

async function proposeAgain(invocation: Invocation, record: OperationRecord): Promise<OperationRecord | undefined> {
  const { operations } = invocation.company.store;
  if (record.outcome) return void (await operations.closeRequest(record));
  if (record.state !== "proposed") return record;
  // The customer's page acts under the latest sign-in, since an earlier one may have ended.
  await operations.noteRequester(record, asker(invocation, requesterOf(record)));
  try {
    const { revision } = await quote(invocation);
    if (!hasSameBasis(record.revision, revision)) await revise(invocation, record, revision);
  } catch (error) {
    return throwUnlessMoved(invocation, record, error);
  }
  // If it ended just now, this request overlapped that, and is not one to do the same again.
  return findTracked(invocation, record.id);
}

function asker({ caller, grantId, channel }: Invocation, earlier?: Proposer): Json {
  const conversationId = conversationOf(channel) ?? earlier?.conversationId;
  const proposedIn = earlier ? earlier.proposedIn : caller.session?.id;
  return toJson({ caller, grantId, conversationId, proposedIn } satisfies Proposer);
}

function nextStep({ state, user_approval_required, url }: OperationV1): string {
  if (state === "in_progress") return "This is confirmed already, and under way.";
  if (state !== "proposed") return `This operation has just ended: ${state}.`;
  return user_approval_required
    ? `To go ahead, the customer confirms this in their own browser, at ${url}`
    : "This is not done until it is confirmed.";
}
