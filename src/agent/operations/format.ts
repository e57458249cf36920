import type { Json } from "../../protocol/json.ts";
import { type WireApproval, type WireOperation, wireOperation } from "../../protocol/operations.ts";

/** How one version of the Operations extension differs from another. */
export interface OperationFormat {
  read(operation: Json | undefined): WireOperation | undefined;
  /** The members of an approval that are sent. */
  approvalMembers: readonly (keyof WireApproval)[];
  /** Whether the Agent may approve on the User's instruction. */
  agentMayApprove: boolean;
  /** Whether terms that were returned signed out can be approved in another Session. */
  outliveSession: boolean;
}

/** Operations v3. */
export const CORE_OPERATIONS: OperationFormat = {
  read: (operation) => wireOperation.safeParse(operation).data,
  approvalMembers: ["operation_id", "revision", "approver", "approved_at", "input_type", "reference"],
  agentMayApprove: true,
  outliveSession: true,
};
