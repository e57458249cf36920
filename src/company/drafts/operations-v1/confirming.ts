import { toJson } from "../../../protocol/json.ts";
import { coversScopes } from "../../../protocol/scopes.ts";
import { after, SECOND, within } from "../../../protocol/time.ts";
import type { OperationRecord, Outcome, StoredApproval } from "../../../storage/company/operations.ts";
import { type Invocation, outcomeOfRefusal } from "../../actions/invocation.ts";
import { Refusal } from "../../actions/signals.ts";
import type { Caller } from "../../caller.ts";
import { ProtocolError } from "../../http/errors.ts";
import type { Exchange } from "../../http/exchange.ts";
import { perform } from "../../operations/performance.ts";
import { hasSameBasis, quote, toOperation } from "../../operations/revisions.ts";
import { scopesNeeded } from "../../tokens/challenges.ts";
import { declineAsRefusal } from "../shared/declines.ts";
import { checkSignedIn } from "./ownership.ts";
import { dismiss, findTracked, refresh, revise, throwUnlessMoved, untilDecided } from "./records.ts";
import { toWire } from "./wire.ts";

/** 5.2: after "a few seconds" the answer is `in_progress`. */
const PATIENCE = 5 * SECOND;
const WITHDRAWN = {
  kind: "refused",
  status: 409,
  code: "unknown_action",
  message: "This is no longer offered.",
} as const;

export interface Confirmation {
  revision: number;
  approver: StoredApproval["approver"];
  /** Whether the customer gave it on our own page. */
  witnessed: boolean;
}

/** The checks of 5.2 that follow ownership, in their order. Gives the operation as it then stands. */
export function confirm(exchange: Exchange, owner: Caller, id: string, sent: Confirmation): Promise<OperationRecord> {
  const { company, edition } = exchange;
  return untilDecided(async () => {
    const record = await refresh(exchange, await findTracked(exchange, id));
    const action = company.settings.actions.get(record.action);
    const isOpen = record.state === "proposed";
    const refuse = (status: number, code: string, description: string): ProtocolError => {
      const operation = toJson(toWire(company.settings, edition, record));
      return new ProtocolError("approval", status, code, description, { members: { operation } });
    };
    checkSignedIn(exchange, owner, record);
    if (action && !coversScopes(owner.scopes, action.scopes)) throw scopesNeeded(exchange, owner, action.scopes);
    if (sent.revision !== record.revision.number)
      throw refuse(409, "terms_changed", "That revision is not the latest.");
    if (action?.confirm && !sent.witnessed && (isOpen || sent.approver !== "user"))
      throw refuse(
        403,
        "user_approval_required",
        "The User confirms this in their own browser, at the operation's url.",
      );
    if (!isOpen) return record;

    const { approver, witnessed } = sent;
    const approval = {
      operation_id: id,
      revision: record.revision.id,
      approver,
      receipt: { at: company.clock(), witnessed },
    };
    if (!action?.propose) return void (await dismiss(exchange, record, WITHDRAWN, approval));
    // What was proposed signed out is performed signed out, even if its Session has signed in since.
    const caller = record.owner.account === undefined ? { ...owner, account: undefined, scopes: [] } : owner;
    const invocation: Invocation = {
      ...{ ...exchange, channel: record.owner.channel, caller, action },
      readInput: () => record.revision.input,
      readApproval: () => approval,
    };
    return checkAndPerform(invocation, record, approval);
  });
}

/** Gives nothing if the row must be read again. */
async function checkAndPerform(
  invocation: Invocation,
  record: OperationRecord,
  approval: StoredApproval,
): Promise<OperationRecord | undefined> {
  const { company, action, caller, trace } = invocation;

  let input: unknown;
  let refusal: Outcome | undefined;
  let needsUser: ProtocolError | undefined;
  try {
    const fresh = await quote(invocation);
    if (!hasSameBasis(record.revision, fresh.revision)) return void (await revise(invocation, record, fresh.revision));
    input = fresh.input;
    const decline = await action.decline?.({ ...caller, input, operation: toOperation(record, approval) });
    const declined = decline && declineAsRefusal(decline);
    // The User's own approval may yet be taken, so a declined standing permission ends nothing.
    if (declined && approval.approver === "agent")
      needsUser = new ProtocolError("approval", 403, "user_approval_required", declined.message);
    else refusal = declined;
  } catch (error) {
    // A schema can read data too, so its "no" is as much a refusal as that of `propose`.
    if (error instanceof ProtocolError)
      refusal = { kind: "refused", status: error.status, code: "invalid_request", message: error.message };
    else if (error instanceof Refusal) refusal = outcomeOfRefusal(error);
    else return throwUnlessMoved(invocation, record, error);
  }
  if (needsUser) return throwUnlessMoved(invocation, record, needsUser);
  if (refusal) return void (await dismiss(invocation, record, refusal, approval));

  const now = company.clock();
  const lease = after(now, company.settings.lifetimes.run);
  if (!(await company.store.operations.claimOperation(record, approval, now, lease))) return undefined;
  trace.ok("approval", `Accepted the ${approval.approver}'s approval`, { operation_id: record.id });
  await within(PATIENCE, perform(invocation, record, { ...caller, input, operation: toOperation(record, approval) }));
  return findTracked(invocation, record.id);
}
