import { PapaverError } from "../../protocol/errors.ts";
import { canonicalJson } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND } from "../../protocol/time.ts";
import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import { validateOutput } from "../actions/validation.ts";
import type { Context } from "../context.ts";
import { reportOutcome } from "../conversations/outcomes.ts";
import { settle } from "../operations/performance.ts";
import { NEVER } from "../operations/recovery.ts";
import type { Settlement, UnknownOperation } from "./api.ts";
import { invalidArgument, readText } from "./arguments.ts";

export async function listUnknown({ store, clock }: Context, limit: number): Promise<UnknownOperation[]> {
  const records = await store.operations.listUnknown(clock(), limit);
  return records.map(({ id, action, owner, revision: { input, summary, terms }, claimedAt }) => ({
    ...{ id, action, account: owner.account, clientId: owner.clientId, input, summary, terms },
    since: new Date(claimedAt ?? 0),
  }));
}

/**
 * A claim whose lease has lapsed is never undone under the same revision, and the revision fences the write. So what
 * is read here still holds when the outcome is written, or else nothing is written.
 */
export async function settleUnknown(company: Context, id: string, settlement: Settlement): Promise<void> {
  const { store, clock, trace } = company;
  const record = await store.operations.findOperation(readText("An operation's ID", id));
  if (!record) throw invalidArgument(`There is no operation ${printable(id, 80)}.`);
  const wanted = await outcomeOf(company, record, settlement);
  const left = record.state === "running" ? (record.leaseUntil ?? 0) - clock() : 0;
  if (left > 0) {
    const message = `Operation ${id} is still running. Try again in ${Math.ceil(left / SECOND)} s.`;
    throw new PapaverError("operation_unsettled", message);
  }
  const standing =
    record.state === "proposed"
      ? undefined
      : (record.outcome ?? (await settle(company, record, wanted, trace.about({ clientId: record.owner.clientId }))));
  if (!standing) throw invalidArgument(`Operation ${id} has not been performed, and waits for an approval.`);
  if (!agrees(standing, wanted)) {
    const how =
      standing.kind === "refused" ? "not performed" : wanted.kind === "done" ? "done, with another result" : "done";
    throw new PapaverError("outcome_conflict", `Operation ${id} is already settled as ${how}.`);
  }
  // Whoever settled it may have been cut off before its conversation was told.
  await reportOutcome(company, record, standing);
}

async function outcomeOf({ settings }: Context, record: OperationRecord, settlement: Settlement): Promise<Outcome> {
  if (settlement?.outcome === "never") return NEVER;
  if (settlement?.outcome !== "done") throw invalidArgument('The outcome must be "done" or "never".');
  const { result } = settlement;
  const action = settings.actions.get(record.action);
  return { kind: "done", result: action && result !== undefined ? await validateOutput(action, result) : result };
}

function agrees(standing: Outcome, wanted: Outcome): boolean {
  if (standing.kind !== "done" || wanted.kind !== "done") return standing.kind === wanted.kind;
  return wanted.result === undefined || canonicalJson(wanted.result) === canonicalJson(standing.result ?? null);
}
