import type { JsonObject } from "../../../protocol/json.ts";
import type { Answer } from "../../actions/invocation.ts";
import type { Dialect } from "../../dialect.ts";
import { declineAsRefusal } from "../shared/declines.ts";
import { listedExtensions } from "../shared/extensions.ts";
import { withSummary } from "../shared/summaries.ts";

export const OPERATIONS_V2 = "2";

/** 3.3: an Agent lists its extensions in its client metadata. */
export const extensionsOf: Dialect["extensionsOf"] = listedExtensions(OPERATIONS_V2);

/** Operations 5 and 6: only the User approves, and any other member is ignored. */
export function fromApproval({ operation_id = null, revision = null }: JsonObject): JsonObject {
  return { operation_id, revision, approver: "user" };
}

export function toAnswer(answer: Answer, actionDescription: string): Answer {
  if (answer.kind === "needs_approval")
    return { ...answer, operation: withSummary(answer.operation, `${actionDescription}\n\n`) };
  return answer.kind === "declined" ? declineAsRefusal(answer) : answer;
}
