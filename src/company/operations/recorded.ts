import type { WireApproval } from "../../protocol/operations.ts";
import type { OperationOwner } from "../../storage/company/operations.ts";
import type { Invocation } from "../actions/invocation.ts";
import { asksTheSame, hasSameBasis, quote } from "./revisions.ts";

/** Operations 6: the oldest recorded approval that passes check 3 for a browser's request. The others stay recorded. */
export async function findRecorded(invocation: Invocation, owner: OperationOwner): Promise<WireApproval | undefined> {
  const { company, action, readInput } = invocation;
  const recorded = await company.store.operations.listRecorded(owner, action.name, company.clock());
  const alike = recorded.filter(({ revision }) => asksTheSame(revision, { input: readInput() }));
  if (alike.length === 0) return undefined;
  const fresh = await quote(invocation);
  return alike.find(({ revision }) => hasSameBasis(revision, fresh.revision))?.approval;
}
