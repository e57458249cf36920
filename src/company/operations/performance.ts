import { PapaverError } from "../../protocol/errors.ts";
import { SECOND, within } from "../../protocol/time.ts";
import type { Tracer } from "../../protocol/trace.ts";
import type { OperationRecord, Outcome } from "../../storage/company/operations.ts";
import type { Definition } from "../actions/definition.ts";
import { type Answer, type Invocation, outcomeOfRefusal } from "../actions/invocation.ts";
import { Refusal, TermsChanged } from "../actions/signals.ts";
import { validateOutput } from "../actions/validation.ts";
import type { Context } from "../context.ts";
import { reportOutcome, TERMS_CHANGED } from "../conversations/outcomes.ts";
import { SignInLapsed, TryAgain } from "../http/errors.ts";

type RunCall = Parameters<Definition["run"]>[0];

const NOT_STARTED: Outcome = {
  kind: "refused",
  status: 409,
  code: "not_performed",
  message: "Something that it needs could not be used, so the action did not happen. It can be asked for again.",
};

/** Runs an operation that this request has claimed. Gives `undefined` if its terms changed and the row is free again. */
export async function perform(
  invocation: Invocation,
  record: OperationRecord,
  call: RunCall,
): Promise<Answer | undefined> {
  const { company, trace, waitUntil } = invocation;
  const unsettled: Answer = { kind: "unsettled", operationId: record.id };
  // Whatever goes wrong from here on, the action may have happened, so it must not look like a failure (Operations 7).
  const work = runAndRecord(invocation, record, call).catch((error: unknown) => {
    trace.fault(error);
    return unsettled;
  });
  company.inFlight.add(work);
  try {
    waitUntil?.(work);
  } catch (error) {
    trace.fault(error);
  }
  // A slow `run` goes on after the answer, and settles the row when it ends.
  const answer = (await within(company.settings.lifetimes.run * SECOND, work)) ?? unsettled;
  if (answer instanceof Error) throw answer;
  return answer === "released" ? undefined : answer;
}

/** Gives an error only once it is recorded that nothing happened. */
async function runAndRecord(
  invocation: Invocation,
  record: OperationRecord,
  call: RunCall,
): Promise<Answer | "released" | Error> {
  const { company, action, trace } = invocation;
  const { operations } = company.store;
  let outcome: Outcome;
  try {
    outcome = await outcomeOfResult(action, await action.run(call), trace);
  } catch (error) {
    if (error instanceof SignInLapsed || error instanceof TryAgain) {
      // A tracked operation never goes back to being a proposal.
      if (record.revision.number !== undefined) await settle(company, record, NOT_STARTED, trace);
      else if (error instanceof SignInLapsed || !(await operations.unclaimOperation(record, company.clock()))) {
        await operations.releaseOperation(record, company.clock());
      }
      return error;
    }
    const hasChanged = error instanceof TermsChanged;
    // A tracked operation's terms cannot change once it is confirmed, so it fails.
    if (hasChanged && record.revision.number === undefined) {
      await operations.releaseOperation(record, company.clock());
      return "released";
    }
    if (!hasChanged && !(error instanceof Refusal)) {
      trace.fault(error);
      traceUnknown(record, trace);
      await operations.markUnknown(record, company.clock());
      return { kind: "unsettled", operationId: record.id };
    }
    outcome = hasChanged ? TERMS_CHANGED : outcomeOfRefusal(error);
  }
  return (await settle(company, record, outcome, trace)) ?? { kind: "unsettled", operationId: record.id };
}

export function traceUnknown({ id, action }: OperationRecord, trace: Tracer): void {
  trace.refused("outcome", `Whether ${action} happened is unknown`, { operation_id: id, action, outcome: "unknown" });
}

/** The action did happen, so a result that breaks its schema is left out, and reported only to the Company. */
export async function outcomeOfResult(action: Definition, result: unknown, trace: Tracer): Promise<Outcome> {
  try {
    return { kind: "done", result: await validateOutput(action, result) };
  } catch (error) {
    trace.fault(error);
    return { kind: "done" };
  }
}

/** Records an outcome, and gives the one that stands: `run`, `recover` and an operator may all try. */
export async function settle(
  company: Context,
  record: OperationRecord,
  found: Outcome,
  trace: Tracer,
): Promise<Outcome | undefined> {
  const { store, clock } = company;
  // So that an Agent which lost the first answer can tell this refusal from one of its retry alone.
  const outcome = found.kind === "refused" ? { ...found, operationId: record.id } : found;
  // A result that is too large for the database is given only once, or the operation could never be settled.
  const isTooLarge = outcome.kind === "done" && !store.operations.hasRoomFor(record, outcome);
  const kept: Outcome = isTooLarge ? { kind: "done" } : outcome;
  if (await store.operations.settleOperation(record, kept, clock())) {
    const verdict = outcome.kind === "done" ? "was performed" : "did not happen";
    trace.ok("outcome", `${record.action} ${verdict}`, {
      operation_id: record.id,
      action: record.action,
      outcome: outcome.kind,
    });
    // An outcome that comes late has no request to answer, so its conversation is told from here.
    await reportOutcome(company, record, kept).catch((error: unknown) => trace.fault(error));
    return outcome;
  }
  const first = (await store.operations.findOperation(record.id))?.outcome;
  if (first && first.kind !== outcome.kind) {
    const message = `Operation ${record.id} was settled as ${first.kind} and now turns out ${outcome.kind}.`;
    trace.fault(new PapaverError("outcome_conflict", `${message} Say "never" only once it can no longer happen.`));
  }
  return first;
}
