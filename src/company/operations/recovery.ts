import { MINUTE, SECOND, within } from "../../protocol/time.ts";
import type { Tracer } from "../../protocol/trace.ts";
import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import type { Recovery } from "../actions/action.ts";
import type { Context } from "../context.ts";
import { SignInLapsed } from "../http/errors.ts";
import { outcomeOfResult, settle, traceUnknown } from "./performance.ts";
import { toOperation } from "./revisions.ts";

const BATCH_SIZE = 100;
export const NEVER: Outcome = {
  kind: "refused",
  status: 409,
  code: "not_performed",
  message: "The action was interrupted and did not happen. It can be asked for again.",
};

/**
 * The outcome of a claimed operation. If none is stored and its `run` can no longer answer, this asks `recover`. It
 * never runs the action again.
 */
export async function recoverOperation(
  company: Context,
  record: OperationRecord,
  trace: Tracer,
): Promise<Outcome | undefined> {
  const { store, settings, clock } = company;
  if (record.outcome) return record.outcome;
  if (record.state === "running" && (record.leaseUntil ?? 0) > clock()) return undefined;
  const action = settings.actions.get(record.action);

  const ask = async (): Promise<Recovery<unknown> | undefined> =>
    record.approval &&
    action?.recover?.({ account: record.owner.account, operation: toOperation(record, record.approval) });
  // Without the customer's token the outcome stays unknown until they sign in again, which is nobody's fault.
  const asked = ask().catch((error: unknown) => void (error instanceof SignInLapsed || trace.fault(error)));
  const recovery = await within(settings.lifetimes.run * SECOND, asked);

  if (recovery?.outcome === "never") return settle(company, record, NEVER, trace);
  if (recovery?.outcome === "done" && action) {
    return settle(company, record, await outcomeOfResult(action, recovery.result, trace), trace);
  }
  if (record.state === "running") traceUnknown(record, trace);
  await store.operations.markUnknown(record, clock() + MINUTE);
  return undefined;
}

/** Gives whether any operation is still waiting for its outcome. */
export async function recoverOverdue(company: Context): Promise<boolean> {
  const { operations } = company.store;
  for (const record of await operations.listOverdue(company.clock(), BATCH_SIZE)) {
    await company.inFlight.add(
      recoverOperation(company, record, company.trace.about({ clientId: record.owner.clientId })),
    );
  }
  return (await operations.listOverdue(Number.MAX_SAFE_INTEGER, 1)).length > 0;
}
