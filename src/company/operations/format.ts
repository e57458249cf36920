import type { JsonObject } from "../../protocol/json.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";

/** How one version of the Operations extension is put into the ledger's terms and back. */
export interface OperationFormat {
  /** Whether one that was returned to a signed-out Session can be approved only in that Session. */
  staysInSession: boolean;
  /** The core's approval, still unchecked, for one that was sent. */
  fromApproval(sent: JsonObject): JsonObject;
  toAnswer(answer: Answer, actionDescription: string): Answer;
  /** Set where a request only ever proposes, and the version has routes of its own that confirm. */
  proposeTracked?(invocation: Invocation): Promise<Answer>;
}

/** Operations v3. */
export const CORE_OPERATIONS: OperationFormat = {
  staysInSession: false,
  fromApproval: (sent) => sent,
  toAnswer: (answer) => answer,
};
