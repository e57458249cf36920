import { toJson } from "../../protocol/json.ts";
import type { WireApproval } from "../../protocol/operations.ts";
import type { OperationRecord } from "../../storage/company/operations.ts";
import type { Decline } from "../actions/action.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";
import { usableAlternative } from "../tasks/alternatives.ts";
import { toOperation } from "./revisions.ts";

/*
 * Operations 7: a decline says "not performed". A copy of the approval may still be on its way, and `decline` might let
 * that one through, so the decline is stored and repeated. It holds for one kind of `approver`, since the User may
 * approve what the Agent could not.
 */

export async function askDecline(
  { action, caller }: Invocation,
  record: OperationRecord,
  approval: WireApproval,
  input: unknown,
): Promise<Decline | undefined> {
  const earlier = record.revision.declined?.[approval.approver] as Decline | undefined;
  return earlier ?? action.decline?.({ ...caller, input, operation: toOperation(record, approval) });
}

/** Gives `undefined` if the row changed meanwhile and must be read again. */
export async function answerDecline(
  invocation: Invocation,
  record: OperationRecord,
  approval: WireApproval,
  { reason, alternative }: Decline,
): Promise<Answer | undefined> {
  const { company, action, trace } = invocation;
  const declined = { ...record.revision.declined, [approval.approver]: toJson({ reason, alternative }) };
  if (!(await company.store.operations.declineApproval(record, declined))) return undefined;
  trace.refused("approval", "Declined the approval", { operation_id: record.id, revision: approval.revision });
  const usable = usableAlternative(invocation, alternative, `decline of "${action.name}"`);
  return { kind: "declined", approval, reason, alternative: usable };
}
