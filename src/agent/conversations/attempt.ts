import { sha256 } from "../../protocol/ids.ts";
import { canonicalJson, toJson } from "../../protocol/json.ts";
import { OPERATIONS, type WireApproval } from "../../protocol/operations.ts";
import type { Link } from "../link.ts";
import { isSignedIn } from "../oauth/tokens.ts";
import type { Attempt, AttemptOptions } from "../operations/attempt.ts";
import { findEntry, toPending } from "../operations/entries.ts";
import { asSent } from "../operations/statements.ts";
import type { Result, Verdict } from "../operations/verdicts.ts";
import { failed } from "../results.ts";
import type { ConversationFailure } from "./api.ts";
import { post } from "./endpoint.ts";
import { confirmationIn, declineIn, outcomeIn, signInFor } from "./outcomes.ts";
import { Reader } from "./reader.ts";
import { findRecord, noteTurnedAway } from "./records.ts";
import { type ConversationOffer, operationIn, storeTerms } from "./terms.ts";
import type { ReadEvent, ReadMessage } from "./wire.ts";

/** A message that was accepted, and whose answer is looked for. */
interface Question {
  reader: Reader;
  requestId: string;
  approval: WireApproval;
}

const NOT_TOLD =
  "The Company has not said how it went in a form that a program can trust. Read the conversation, then resume or settle it.";

/**
 * Operations 6: sends an approval as a message, and reads what came of it.
 * It reads on its own from where the terms were, so the app still gets every event.
 */
export async function attemptInConversation(
  link: Link,
  offer: ConversationOffer,
  options: AttemptOptions,
): Promise<Attempt> {
  const { approval, account } = options;
  if (!approval || !link.company.extensions.has(OPERATIONS)) {
    const version = link.company.dialect.extensions.get(OPERATIONS);
    const result = failed("extension_required", `The Company no longer lists Operations version ${version}.`);
    return { verdict: { kind: "turned_away", result }, inDoubt: false, signedIn: false };
  }
  const requestId = await requestIdOf(link, offer, approval);
  const body = { id: requestId, message: approving(link, approval) };
  const sent = await post(link, { conversationId: offer.id, path: "messages" }, body, account);
  const { signedIn } = sent;
  const closed =
    sent.failure?.status === "failed" && sent.failure.code === "conversation_closed" ? sent.failure : undefined;
  if (sent.failure && !closed) {
    const verdict = await judgeFailure(link, sent.failure, sent.inDoubt, account);
    return { verdict, inDoubt: sent.inDoubt, signedIn };
  }

  const question = { reader: new Reader(link, offer.id, { cursor: offer.eventId, handled: [] }), requestId, approval };
  const verdict = await readAnswer(question, closed);
  if (verdict) return { verdict, inDoubt: false, signedIn };
  return { verdict: { kind: "silence", result: failed("outcome_unknown", NOT_TOLD) }, inDoubt: true, signedIn };
}

/** 8.3: the same in any process and at any time, unless that request was answered with a need for sign-in. */
async function requestIdOf(link: Link, offer: ConversationOffer, approval: WireApproval): Promise<string> {
  const turnedAway = (await findRecord(link, offer.id))?.turnedAway ?? [];
  const stem = `msg_${(await sha256(canonicalJson(toJson(approval)))).slice(0, 22)}`;
  let round = 0;
  while (turnedAway.includes(`${stem}_${round}`)) round++;
  return `${stem}_${round}`;
}

function approving(link: Link, approval: WireApproval): object {
  const text = approval.approver === "user" ? "The user approved this." : "I approve this on the user's instruction.";
  return { author: { type: "agent" }, text, extensions: { [OPERATIONS]: { approval: asSent(link, approval) } } };
}

async function judgeFailure(
  link: Link,
  result: ConversationFailure,
  inDoubt: boolean,
  account: AttemptOptions["account"],
): Promise<Verdict> {
  if (result.status === "failed") return { kind: inDoubt ? "silence" : "turned_away", result };
  if (account !== "none" || !(await isSignedIn(link))) return { kind: "turned_away", result };
  // Operations 3 and 8.11: the terms can be approved only signed out, and the conversation goes on only signed in.
  const message = "These terms were offered before the User signed in. Ask for the action again in the conversation.";
  return { kind: "turned_away", result: failed("terms_outdated", message) };
}

/** A Company may call a retry `closed` although it accepted the first copy, so only its events show that it did not. */
async function readAnswer(question: Question, closed: Result<"failed"> | undefined): Promise<Verdict | undefined> {
  const { reader, requestId, approval } = question;
  const { events, state } = await reader.read(
    reader.link.agent.settings.limits.requestSeconds,
    ({ working }) => !working,
  );
  const start = events.findIndex((event) => event.type === "message" && event.message.id === requestId);
  // Where the Company no longer has our message, what is left may be about another approval of the operation.
  const later = start < 0 ? [] : events.slice(start + 1);
  const told = findOutcome(reader.link, approval, events, later);
  if (told || !state || state.working) return told;
  if (closed && start < 0 && !reader.hasGap) return { kind: "final", result: closed };
  return findNextStep(question, events, replyIn(later, requestId));
}

/** An operation is performed at most once, so that counts wherever it is said. A refusal must follow our message. */
function findOutcome(link: Link, approval: WireApproval, all: ReadEvent[], later: ReadEvent[]): Verdict | undefined {
  const isOurs = (outcome?: { operationId: string }): boolean => outcome?.operationId === approval.operation_id;
  const outcomesIn = (events: ReadEvent[]) => companyMessages(events).map(outcomeIn).filter(isOurs);
  const outcome =
    outcomesIn(all).find((each) => each?.result.status === "done") ??
    outcomesIn(later)[0] ??
    companyMessages(later)
      .map((message) => declineIn(link, message))
      .find((decline) => isOurs(decline) && decline?.revision === approval.revision);
  return outcome && { kind: "final", result: outcome.result };
}

/** The events up to our side's next message, without those that say they answer another (8.4). */
function replyIn(later: ReadEvent[], requestId: string): ReadEvent[] {
  const end = later.findIndex((event) => event.type === "message" && event.message.role === "user");
  return (end < 0 ? later : later.slice(0, end)).filter(
    (event) => event.type !== "message" || (event.message.as_of_request ?? requestId) === requestId,
  );
}

/** What the Company wants first, having done nothing: a new approval, a confirmation or a sign-in. */
async function findNextStep(question: Question, all: ReadEvent[], reply: ReadEvent[]): Promise<Verdict | undefined> {
  const { reader, requestId } = question;
  const { link } = reader;
  const terms = await findNewTerms(question, all, reply);
  if (terms) return terms;
  const confirmation = companyMessages(reply).flatMap((message) => confirmationIn(link, message) ?? [])[0];
  if (confirmation) return { kind: "final", result: confirmation };
  const need = reply.find((event) => event.type === "authorization");
  if (!need) return undefined;
  await noteTurnedAway(link, reader.conversationId, requestId);
  const { isPossible, ...result } = await signInFor(link, need.scope);
  const unavailable = failed("sign_in_unavailable", "This needs an account, which this connection cannot use.");
  return { kind: "turned_away", result: isPossible ? result : unavailable };
}

async function findNewTerms(
  { reader, approval }: Question,
  all: ReadEvent[],
  reply: ReadEvent[],
): Promise<Verdict | undefined> {
  const { link } = reader;
  let verdict: Verdict | undefined;
  // All are stored, in order, so that the app's own reader cannot later put an older revision in a newer one's place.
  for (const event of all) {
    const operation = companyMessages([event]).map((message) => operationIn(link, message))[0];
    const entry = operation && (await storeTerms(reader, event.id, operation));
    // Another operation says nothing of ours: it may be the next step after it.
    if (!entry || !reply.includes(event) || approval.operation_id !== operation.operation_id) continue;
    // A Company must not answer with the revision that was approved. A message that does so may only be quoting it.
    if (approval.revision === operation.revision) continue;
    const previous = approval.reference && toPending(link, await findEntry(link, approval.reference));
    const pending = toPending(link, entry);
    verdict = { kind: "final", result: { status: "needs_approval", pending, ...(previous && { previous }) } };
  }
  return verdict;
}

function companyMessages(events: ReadEvent[]): ReadMessage[] {
  return events.flatMap((event) => (event.type === "message" && event.message.role === "company" ? event.message : []));
}
