import type { Json } from "../../protocol/json.ts";
import { type WireApproval, type WireOperation, wireOperation } from "../../protocol/operations.ts";
import type { Link } from "../link.ts";
import type { Attempt } from "./attempt.ts";
import type { Verdict } from "./verdicts.ts";

/** One revision of terms that wait for an approval, with what only some versions say of it. */
export interface Operation extends WireOperation {
  /** Whether the Company takes only the User's own approval of it. */
  needsUser?: boolean | undefined;
  /** Higher for a later revision. */
  sequence?: number | undefined;
}

/** The codes of an operation that ended so at an {@link OperationDesk}. */
export const CANCELLED = "operation_cancelled";
export const EXPIRED = "operation_expired";

/** An operation that is under way, or may be, and that is not to be approved again. */
export interface Watch {
  operationId: string;
  /** Whether the User has withdrawn their approval. */
  cancels?: boolean;
}

/**
 * A place where the Company keeps the state of each operation. An approval goes there, whichever channel gave the
 * terms, and the request that got them is not sent again.
 */
export interface OperationDesk {
  /** What an operation says as it stands, if it is one. */
  judge(link: Link, operation: Json | undefined): Verdict | undefined;
  /** Gives what a request without an approval came to, since here a success may be only a proposal. */
  review(link: Link, sent: Attempt, isRead: boolean): Promise<Attempt>;
  /** `isRetry` says that an earlier copy may have been acted on. */
  approve(link: Link, approval: WireApproval, isRetry: boolean): Promise<Attempt>;
  watch(link: Link, watch: Watch): Promise<Attempt>;
  /** Tells the Company that the User said no, and gives how the operation then stands. */
  decline(link: Link, operation: Operation): Promise<Verdict>;
}

/** How one version of the Operations extension differs from another. */
export interface OperationFormat {
  read(operation: Json | undefined): Operation | undefined;
  /** The members of an approval that are sent with a request. */
  approvalMembers: readonly (keyof WireApproval)[];
  /** Whether the Agent may approve on the User's instruction. */
  agentMayApprove: boolean;
  /** Whether a standing instruction covers only terms of which it names every one. */
  instructionsNameEveryTerm?: boolean;
  /** Whether the approval of terms that were returned signed out may be sent in another Session. */
  outliveSession: boolean;
  desk?: OperationDesk;
}

/** Operations v3. */
export const CORE_OPERATIONS: OperationFormat = {
  read: (operation) => wireOperation.safeParse(operation).data,
  approvalMembers: ["operation_id", "revision", "approver", "approved_at", "input_type", "reference"],
  agentMayApprove: true,
  outliveSession: true,
};
