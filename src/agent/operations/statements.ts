import type { WireApproval } from "../../protocol/operations.ts";
import type { Link } from "../link.ts";

/** An approval as it is sent: with only the members that the version in use defines. */
export function asSent({ company }: Link, approval: WireApproval): WireApproval {
  const members: readonly string[] = company.dialect.operations.approvalMembers;
  // The result is only ever serialized, so a member that its type promises is not missed.
  return Object.fromEntries(Object.entries(approval).filter(([name]) => members.includes(name))) as WireApproval;
}
