import { misconfigured, PapaverError } from "../../protocol/errors.ts";
import { randomId } from "../../protocol/ids.ts";
import { canonicalJson, firstDifference, isObject, type Json, type JsonObject, toJson } from "../../protocol/json.ts";
import type { WireOperation } from "../../protocol/operations.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { OperationRecord, Revision, StoredApproval } from "../../storage/company/operations.ts";
import type { Operation } from "../actions/action.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";
import { validateInput } from "../actions/validation.ts";
import { invalidRequest } from "../http/errors.ts";

/** RFC 3339 has four digits for the year. */
const END_OF_TIME = Date.UTC(10_000);

/** The terms that a request would get now, and its validated input. */
export interface Quote {
  revision: Revision;
  input: unknown;
}

export async function quote({ company, action, caller, readInput }: Invocation): Promise<Quote> {
  const sent = readInput();
  checkSize(sent, company.settings.limits.operationInputBytes);
  const input = await validateInput(action, sent);
  const proposal = await action.propose?.({ ...caller, input });

  const mistake = (problem: string): Error => misconfigured(`propose of "${action.name}" ${problem}.`);
  const terms = toJson(proposal?.terms);
  if (!proposal || !isObject(terms)) throw mistake("must give terms, as an object");
  const summary = proposal.summary ?? undefined;
  if (summary !== undefined && typeof summary !== "string") throw mistake("must give its summary as a string");
  const now = company.clock();
  const expiresAt = Number(proposal.expiresAt ?? after(now, company.settings.lifetimes.operation));
  if (!(Number.isInteger(expiresAt) && expiresAt > now && expiresAt < END_OF_TIME)) {
    throw mistake("must give expiresAt as a Date in the future, before the year 10000");
  }
  const basis = proposal.basis === undefined ? undefined : toJson(proposal.basis);
  return { input, revision: { id: randomId("rev"), input: sent, summary, terms, basis, expiresAt } };
}

/** Anyone can make up Agents and User IDs, and each proposal is stored. In a conversation, its message was counted. */
export async function countProposal({ company, caller, source }: Invocation): Promise<void> {
  if (caller.account === undefined && source) await company.limiter.spend(["unverifiedRequests", "proposal", source]);
}

function checkSize(input: JsonObject, maxBytes: number): void {
  if (new TextEncoder().encode(JSON.stringify(input)).length <= maxBytes) return;
  throw invalidRequest("proposal", `The input is larger than ${maxBytes} bytes (limit operationInputBytes).`, 413);
}

function basisOf({ basis, terms }: Revision): Json {
  return basis === undefined ? terms : basis;
}

export function asksTheSame(stored: Revision, fresh: Pick<Revision, "input">): boolean {
  return canonicalJson(stored.input) === canonicalJson(fresh.input);
}

export function hasSameBasis(stored: Revision, fresh: Revision): boolean {
  return firstDifference(basisOf(stored), basisOf(fresh), "") === undefined;
}

/** Terms that hold the time or a random ID could never be approved. That is told to the Company, not left to loop. */
export async function checkStable(invocation: Invocation, stored: Revision, fresh: Revision): Promise<void> {
  const root = fresh.basis === undefined ? "terms" : "basis";
  const field = firstDifference(basisOf(stored), basisOf(fresh), root);
  const again = await quote(invocation);
  if (firstDifference(basisOf(fresh), basisOf(again.revision), root) !== field) return;
  throw new PapaverError(
    "unstable_terms",
    `${field} of "${invocation.action.name}" differs on every call of propose, so no approval can match. ` +
      "Leave it out, or give a basis that changes only when the data does.",
  );
}

/** Operations 3 and 4. */
export function askApproval({ trace, action }: Invocation, id: string, revision: Revision): Answer {
  trace.ok("proposal", `Proposed terms for ${action.name}`, { operation_id: id, revision: revision.id });
  return { kind: "needs_approval", operation: toWireOperation(id, revision) };
}

export function toWireOperation(id: string, { id: revision, summary, terms, expiresAt }: Revision): WireOperation {
  return { operation_id: id, revision, summary, terms, expires_at: new Date(expiresAt).toISOString() };
}

/**
 * An operation as the Company's own code sees it. Terms and basis are copies, since a claim compares the record's with
 * the stored ones, and `run` must get what was approved whatever `decline` did to its own.
 */
export function toOperation(
  { id, revision, requester }: OperationRecord,
  approval: StoredApproval,
): Operation<object, unknown> {
  const { approver, approved_at, input_type, reference, receipt } = approval;
  return {
    id,
    terms: structuredClone(revision.terms),
    basis: structuredClone(basisOf(revision)),
    approval: {
      approver,
      approvedAt: approved_at === undefined ? undefined : new Date(approved_at * SECOND),
      inputType: approver === "user" ? input_type : undefined,
      reference,
      witnessed: receipt?.witnessed ?? requester !== undefined,
    },
  };
}
