import type { OperationFormat } from "../../operations/format.ts";
import { desk } from "./desk.ts";
import { readProposal } from "./wire.ts";

export { OPERATIONS_V1 } from "./endpoint.ts";

/** Section numbers in this folder are those of Operations v1. */
export const operations: OperationFormat = {
  read: readProposal,
  approvalMembers: [],
  agentMayApprove: true,
  // 5.1.
  instructionsNameEveryTerm: true,
  // 3.2: another Session is told that there is no such operation, so a confirmation can do no harm there.
  outliveSession: true,
  desk,
};
