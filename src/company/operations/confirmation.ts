import { randomId, sha256 } from "../../protocol/ids.ts";
import { canonicalJson, toJson } from "../../protocol/json.ts";
import { OPERATIONS } from "../../protocol/operations.ts";
import { after, SECOND } from "../../protocol/time.ts";
import type { OperationRecord } from "../../storage/company/operations.ts";
import type { Answer, Invocation } from "../actions/invocation.ts";
import type { Caller } from "../caller.ts";
import { conversationOf, wasReported } from "../conversations/outcomes.ts";
import { MAX_ROUNDS, ownerOf } from "./approval.ts";
import { recoverOperation } from "./recovery.ts";
import { asksTheSame, hasSameBasis, quote, toWireOperation } from "./revisions.ts";

/** The channel of an operation that only the Company's own page can approve. */
export const PAGE_CHANNEL = "page";

/** An answer can be lost, so for this long the same request is taken for a retry, unless it has a key that says not. */
const RETRY_WINDOW = 30 * SECOND;

/** Kept with the operation, so that the page can perform it as the caller who asked. */
export interface Requester {
  caller: Caller;
  grantId: string | undefined;
  /** The conversation in which the operation last came up, which is told how it ends. */
  conversationId?: string | undefined;
  /** When the caller was first told the outcome, and that request's `Idempotency-Key` as a hash. */
  told?: { at: number; key: string | undefined };
}

/**
 * Operations 8.1: sends the customer to our own page, where the action is performed. The caller has no approval to
 * send, so it asks again with the same input, and is told the outcome. After that, retries aside, it is a new request.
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
  const conversationId = conversationOf(invocation.channel);
  const owner = { ...ownerOf(invocation), channel: PAGE_CHANNEL };
  const key = await sha256(canonicalJson([owner, action.name, invocation.readInput(), invocation.requestSalt ?? null]));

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
    const requester = toJson({ caller, grantId, conversationId } satisfies Requester);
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
  // It was asked under a sign-in that may have ended, which would make its page void.
  if (requesterOf(record).grantId !== invocation.grantId) {
    const replaced = {
      kind: "refused",
      status: 409,
      code: "replaced",
      message: "Your agent has asked again, with a new link.",
    } as const;
    if (await store.operations.dismissOperation(record, replaced)) await store.operations.closeRequest(record);
    return undefined;
  }
  const conversationId = conversationOf(invocation.channel);
  if (conversationId !== undefined && conversationId !== requesterOf(record).conversationId)
    await store.operations.noteRequester(record, toJson({ ...requesterOf(record), conversationId }));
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

async function tellOutcome(
  { company, channel, trace, idempotencyKey }: Invocation,
  record: OperationRecord,
): Promise<Answer | undefined> {
  const { store, settings, clock } = company;
  const outcome = await recoverOperation(company, record, trace);
  if (!outcome) return { kind: "unsettled", operationId: record.id };
  const requester = requesterOf(record);
  const { told } = requester;
  const key = idempotencyKey && (await sha256(idempotencyKey));
  // A conversation gets the outcome as a message. A turn that calls again after that wants the action done again.
  const isKnown = !!record.outcome && conversationOf(channel) !== undefined && (await wasReported(company, record));
  // So does any request that comes long afterwards.
  const isLate = !!record.outcome && after(record.revision.expiresAt, settings.lifetimes.operation) < clock();
  const isFirst = !told && !isKnown && !isLate;
  const isRetry = told && !isKnown && (key && told.key ? key === told.key : clock() - told.at < RETRY_WINDOW);
  if (isFirst) await store.operations.noteRequester(record, toJson({ ...requester, told: { at: clock(), key } }));
  if (isFirst || isRetry) return outcome;
  await store.operations.closeRequest(record);
  return undefined;
}

export function requesterOf({ requester }: OperationRecord): Requester {
  return requester as unknown as Requester;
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
