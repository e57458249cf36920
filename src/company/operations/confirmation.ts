import { randomId, sha256 } from "../../protocol/ids.ts";
import { canonicalJson, toJson } from "../../protocol/json.ts";
import { OPERATIONS } from "../../protocol/operations.ts";
import { after } from "../../protocol/time.ts";
import type { OperationRecord } from "../../storage/company/operations.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";
import type { Caller } from "../caller.ts";
import { ownerOf } from "./approval.ts";
import { recoverOperation } from "./recovery.ts";
import { asksTheSame, hasSameBasis, quote, toWireOperation } from "./revisions.ts";

/** The channel of an operation that only the Company's own page can approve. */
export const PAGE_CHANNEL = "page";
const MAX_ROUNDS = 5;

/** Kept with the operation, so that the page can perform it as the caller who asked. */
export interface Requester {
  caller: Caller;
  grantId: string | undefined;
}

/**
 * Operations 8.1: sends the customer to our own page, where the action is performed. The caller has no approval to
 * send, so it asks again with the same input, and is told the outcome once. After that the same input is a new request.
 */
export async function askOnPage(invocation: Invocation): Promise<Answer> {
  const { company, caller, action, grantId } = invocation;
  const { operations } = company.store;
  if (caller.account === undefined) {
    // The page needs a customer. A Personal Agent has a way that needs none, and would not know which scope to ask for.
    return caller.session
      ? { kind: "needs_extension", extension: OPERATIONS }
      : { kind: "needs_scopes", scopes: action.scopes };
  }
  const owner = { ...ownerOf(invocation), channel: PAGE_CHANNEL };
  const key = await sha256(
    canonicalJson([owner, grantId ?? null, action.name, invocation.readInput(), invocation.requestSalt ?? null]),
  );

  let id = "";
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const record = await operations.findRequested(key);
    if (record) {
      id = record.id;
      const answer = await (record.state === "proposed"
        ? showAgain(invocation, record)
        : tellOutcome(invocation, record));
      if (answer) return answer;
      continue;
    }
    const { revision } = await quote(invocation);
    const requester = toJson({ caller, grantId } satisfies Requester);
    id = randomId("op");
    await operations.proposeOperation(id, owner, action.name, revision, { key, requester });
    const stored = await operations.findRequested(key);
    if (stored?.state === "proposed") return askConfirmation(invocation, stored);
  }
  return { kind: "unsettled", operationId: id };
}

/** Gives `undefined` if the row changed meanwhile and must be read again. */
async function showAgain(invocation: Invocation, record: OperationRecord): Promise<Answer | undefined> {
  const { store, clock } = invocation.company;
  const isStillProposed = async (): Promise<boolean> =>
    (await store.operations.findOperation(record.id))?.state === "proposed";
  try {
    const { revision } = await quote(invocation);
    const holds =
      asksTheSame(record.revision, revision) &&
      hasSameBasis(record.revision, revision) &&
      record.revision.expiresAt > clock();
    if (!(await (holds ? isStillProposed() : store.operations.reviseOperation(record, revision)))) return undefined;
    return askConfirmation(invocation, holds ? record : { ...record, revision });
  } catch (error) {
    // The customer may have confirmed just now, and `propose` may be seeing the effect.
    if (await isStillProposed()) throw error;
    return undefined;
  }
}

async function tellOutcome({ company, trace }: Invocation, record: OperationRecord): Promise<Answer | undefined> {
  const outcome = record.outcome ?? (await recoverOperation(company, record, trace));
  if (!outcome) return { kind: "unsettled", operationId: record.id };
  await company.store.operations.closeRequest(record);
  // Long afterwards, the same input means that the User wants it done again.
  const isStale =
    record.outcome && after(record.revision.expiresAt, company.settings.lifetimes.operation) < company.clock();
  return isStale ? undefined : outcome;
}

function askConfirmation({ company, trace, action }: Invocation, { id, revision }: OperationRecord): Answer {
  const { origin, paths } = company.settings;
  trace.ok("confirmation", `Sent the customer to confirm ${action.name}`, { operation_id: id });
  return {
    kind: "needs_confirmation",
    url: `${origin}${paths.confirm}/${id}`,
    operation: toWireOperation(id, revision),
  };
}
