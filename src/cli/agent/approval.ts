import type { CallResult, Connection, PendingApproval } from "papaver/agent";
import { approvalLines, approvalQuestion } from "../../ai/tools/wording.ts";
import { type Ask, confirm } from "./ask.ts";
import { type Show, screenColumns, toPerson } from "./screen.ts";

export function describeApproval(pending: PendingApproval, previous?: PendingApproval): string[] {
  return approvalLines({ pending, previous }, screenColumns());
}

/** The same, set apart from the lines around it. */
export function describeTerms(pending: PendingApproval, previous?: PendingApproval): string[] {
  return ["", ...describeApproval(pending, previous), ""];
}

/** Shows terms and asks. */
function askApproval(
  { pending, previous }: { pending: PendingApproval; previous?: PendingApproval | undefined },
  ask: Ask,
  show: Show = toPerson,
): Promise<boolean> {
  show(describeTerms(pending, previous));
  return confirm(ask, approvalQuestion(pending));
}

/** The User said no, and the terms were dropped. */
export interface Rejected {
  status: "rejected";
  id: string;
}

/** Asks about each revision of the terms in turn, until something other than an approval is needed. */
export async function decide(
  connection: Pick<Connection, "approve" | "reject">,
  first: CallResult,
  ask: Ask,
  show: Show = toPerson,
): Promise<CallResult | Rejected> {
  let result = first;
  while (result.status === "needs_approval") {
    const { id } = result.pending;
    if (!(await askApproval(result, ask, show))) return reject(connection, id);
    result = await connection.approve(id, { approver: "user", inputType: "typed" });
  }
  return result;
}

export async function reject(connection: Pick<Connection, "reject">, id: string): Promise<CallResult | Rejected> {
  if (await connection.reject(id)) return { status: "rejected", id };
  const message = "It is too late to reject these terms: they were approved elsewhere, so it may have happened.";
  return { status: "failed", code: "too_late", message };
}
