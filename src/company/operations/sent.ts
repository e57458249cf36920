import { isObject } from "../../protocol/json.ts";
import { APPROVAL_HEADER, parseApprovalHeader, type WireApproval, wireApproval } from "../../protocol/operations.ts";
import { conform } from "../../protocol/schema.ts";
import type { Dialect } from "../dialect.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";

/* Operations 6: the forms in which an approval is sent. */

export function approvalInHeader({ request, edition }: Exchange): WireApproval | undefined {
  const header = request.headers.get(APPROVAL_HEADER);
  if (!header) return undefined;
  const fail = (problem: string): Error => invalidRequest("approval", `In ${APPROVAL_HEADER}, ${problem}.`);
  return parseApprovalHeader(header, fail, edition.operations.fromApproval);
}

export function approvalInJson({ operations }: Dialect, sent: unknown): WireApproval | undefined {
  if (sent === undefined) return undefined;
  const approval = isObject(sent) ? operations.fromApproval(sent) : sent;
  return conform(wireApproval, approval, (problem) => invalidRequest("approval", `In the approval, ${problem}.`));
}
