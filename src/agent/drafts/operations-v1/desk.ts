import { isObject } from "../../../protocol/json.ts";
import type { WireApproval } from "../../../protocol/operations.ts";
import type { Link } from "../../link.ts";
import type { Attempt } from "../../operations/attempt.ts";
import type { Operation, OperationDesk, Watch } from "../../operations/format.ts";
import type { Verdict } from "../../operations/verdicts.ts";
import { failed } from "../../results.ts";
import { type Answer, ask, follow, readWhenDue } from "./endpoint.ts";
import { judgeOperation, untold } from "./wire.ts";

const APPROVED_BY = { user: "user", agent: "standing_permission" } as const;
/** 7 shows no body. An empty object suits both a server that parses one and a server that does not. */
const CANCEL = { path: "cancel", body: {} } as const;
const FOR_USER: Verdict = {
  kind: "turned_away",
  result: failed("user_approval_required", "The Company takes only the User's own approval of these terms."),
  needsUser: true,
};

export const desk: OperationDesk = { judge: judgeOperation, review, approve, watch, decline };

/** 4: a proposal comes as a success. A repeat may get the operation that exists, in any state. */
async function review(link: Link, sent: Attempt, isRead: boolean): Promise<Attempt> {
  const { verdict: said } = sent;
  if (said.kind !== "final" || said.result.status !== "done" || (isRead && !said.isUnfinished)) return sent;
  const operation = isObject(said.result.result) ? said.result.result.operation : undefined;
  // Other APIs have a member of that name too.
  if (!isObject(operation) || !("operation_id" in operation && ("revision" in operation || said.isUnfinished)))
    return sent;
  const verdict = judgeOperation(link, operation);
  if (verdict?.kind === "silence" && verdict.watch)
    return follow(link, verdict.watch.operationId, { ...sent, verdict, isState: true });
  if (verdict) return { ...sent, verdict };
  const result = failed("invalid_response", "The Company answered with an operation that is not valid.");
  return { ...sent, verdict: { kind: operation.state === "proposed" ? "turned_away" : "silence", result } };
}

/** 5.2 and 6. After a lost answer the operation is read first, and confirmed only if it still waits. */
async function approve(link: Link, approval: WireApproval, isRetry: boolean): Promise<Attempt> {
  const found = isRetry ? await readWhenDue(link, approval.operation_id) : undefined;
  const answer = !found || isWaiting(found, approval) ? await confirm(link, approval) : found;
  if (!isWaiting(answer, approval)) return follow(link, approval.operation_id, answer);
  return { ...answer, verdict: untold("The Company has not taken the confirmation. Resume this, or reject it.") };
}

async function confirm(link: Link, approval: WireApproval): Promise<Answer> {
  const { operation_id, revision, approver } = approval;
  const body = { revision: Number(revision), approved_by: APPROVED_BY[approver] };
  const sent = await ask(link, operation_id, { path: "confirm", body });
  const { verdict, reply, inDoubt } = sent;
  if (sent.isState && !isWaiting(sent, approval)) return sent;
  const needsUser = approver === "agent" && reply?.status === 403 && reply.members.error === "user_approval_required";
  const forUser = { ...sent, isState: false, verdict: FOR_USER };
  if (needsUser && !inDoubt) return forUser;
  if (verdict.kind === "turned_away" && !inDoubt) return sent;
  // 6: an error or a lost answer does not say how the operation stands, and a read may.
  const read = await ask(link, operation_id);
  if (!read.isState) return sent;
  if (!isWaiting(read, approval)) return read;
  return needsUser ? forUser : sent;
}

/** Whether the operation is still proposed, and in no later revision than this. */
function isWaiting({ verdict }: Answer, { revision }: Pick<Operation, "revision">): boolean {
  return verdict.kind === "operation" && Number(verdict.operation.revision) <= Number(revision);
}

/** 6 and 7. */
async function watch(link: Link, { operationId, cancels }: Watch): Promise<Attempt> {
  const answer = await (cancels ? ask(link, operationId, CANCEL) : readWhenDue(link, operationId));
  if (answer.verdict.kind !== "operation") return follow(link, operationId, answer);
  return { ...answer, verdict: untold("The Company still lists it as proposed. Resume this later, or reject it.") };
}

/**
 * 7: a cancellation names no revision, and stops work that has begun. So it is sent only while the operation is what
 * the User said no to, and not once they have other terms, or have confirmed it elsewhere.
 */
async function decline(link: Link, operation: Operation): Promise<Verdict> {
  const found = await ask(link, operation.operation_id);
  return (isWaiting(found, operation) ? await ask(link, operation.operation_id, CANCEL) : found).verdict;
}
