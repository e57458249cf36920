import { isObject } from "../../protocol/json.ts";
import { webResponse } from "../../protocol/messages.ts";
import { OPERATIONS, OPERATIONS_VERSION } from "../../protocol/operations.ts";
import { BROWSER_SCOPE } from "../../protocol/website.ts";
import type { OperationRecord } from "../../storage/company/operations.ts";
import { reportable } from "../actions/answers.ts";
import { type Answer, type Invocation, outcomeOfRefusal } from "../actions/invocation.ts";
import { parseJsonBody, readBody } from "../http/body.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import { toResponse } from "../openapi/answers.ts";
import { erasedOutcome, operate } from "../operations/approval.ts";
import { recoverOperation } from "../operations/recovery.ts";
import { askApproval } from "../operations/revisions.ts";
import { approvalInHeader } from "../operations/sent.ts";
import { identifyCaller } from "../sessions/identify.ts";
import { WEBSITE_CHANNEL } from "./acting.ts";

const RECORDED: Answer = { kind: "done" };

/** The `endpoint` of Operations 4 and 6. It needs no scope, since it performs nothing. */
export async function serveOperation(exchange: Exchange): Promise<Response> {
  const { company } = exchange;
  const bytes = await readBody(exchange, "approval");
  const caller = await identifyCaller(exchange);
  const respond = (answer: Answer): Response => webResponse(toResponse(reportable(exchange, caller, answer)));
  if (exchange.extensions.get(OPERATIONS) !== OPERATIONS_VERSION)
    return respond({ kind: "needs_extension", extension: OPERATIONS });
  const body = parseJsonBody(exchange, bytes, "approval");
  const unusable = invalidRequest(
    "approval",
    "ref names no operation that this Session can approve. Repeat the browser's request.",
  );
  const record =
    isObject(body) && typeof body.ref === "string" && body.ref.length <= 2048
      ? await company.store.operations.findOperation(body.ref)
      : undefined;

  // Repeating the browser's request would bring new terms for what has been done.
  if (record && erasedOutcome(record, caller.agent.clientId))
    return approvalInHeader(exchange)?.operation_id === record.id
      ? respond(RECORDED)
      : lookUp(exchange, record, unusable);

  const action = record && company.settings.actions.get(record.action);
  const owner = record?.owner;
  if (
    !record ||
    !action ||
    owner?.channel !== WEBSITE_CHANNEL ||
    owner.clientId !== caller.agent.clientId ||
    owner.userId !== caller.session.userId
  )
    throw unusable;
  if (owner.account !== undefined && caller.account === undefined)
    return respond({ kind: "needs_scopes", scopes: [...action.scopes, BROWSER_SCOPE] });
  if (owner.account !== caller.account || (record.state === "proposed" && record.revision.expiresAt < company.clock()))
    throw unusable;

  const sent = approvalInHeader(exchange);
  const approval = sent?.operation_id === record.id ? sent : undefined;
  // Operations 7: a repeated approval gets the first answer.
  const isSpent = record.state !== "proposed";
  if (approval && record.approval && (isSpent || approval.revision === record.revision.id)) return respond(RECORDED);
  if (isSpent || (record.approval && !sent)) return lookUp(exchange, record, unusable);
  const invocation: Invocation = {
    ...exchange,
    ...{ channel: WEBSITE_CHANNEL, stage: "record", caller, action },
    readInput: () => record.revision.input,
    readApproval: () => approval,
  };
  return respond(
    approval && !record.approval
      ? await operate(invocation).catch(outcomeOfRefusal)
      : askApproval(invocation, record.id, record.revision),
  );
}

async function lookUp({ company, trace }: Exchange, record: OperationRecord, unusable: Error): Promise<Response> {
  const outcome = record.state === "proposed" ? undefined : await recoverOperation(company, record, trace);
  // The text has no status for an action that failed. Its approval is spent, and "performed" would be false.
  if (outcome?.kind === "refused") throw unusable;
  return json({
    operation_id: record.id,
    status: outcome ? "performed" : record.state === "proposed" ? "approved" : "performing",
  });
}
