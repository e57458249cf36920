import type {
  CallResult,
  Connection,
  Conversation,
  ConversationEvent,
  ConversationResult,
  ConversationState,
  PendingApproval,
} from "papaver/agent";
import { SECOND } from "../../protocol/time.ts";
import { type Rejected, reject as rejectTerms } from "../agent/approval.ts";
import { request, termsIn } from "./talk.ts";

const DEFAULT_WAIT = 60;

/** What one command asks for, in the order in which it is done. */
export interface Steps {
  approval?: { id: string; approver: "user" | "agent" } | undefined;
  reject?: string | undefined;
  message?: { text: string; author: "agent" | "human" } | undefined;
  person?: boolean | undefined;
  close?: boolean | undefined;
  wait?: number | undefined;
}

/** What came of them. */
export interface Turn {
  conversationId: string | undefined;
  events: ConversationEvent[];
  /** Missing if the conversation could not be read. */
  state?: ConversationState;
  pending: PendingApproval[];
  /** Of an approval or a rejection. */
  outcome?: CallResult | Rejected;
  hasGap?: true;
  /** What stopped it. */
  stop?: Exclude<ConversationResult, { status: "ok" }>;
}

/** Does the steps without asking anything, and waits for the Company's reply. */
export async function takeTurn(shop: Connection, chat: Conversation, steps: Steps): Promise<Turn> {
  const { approval, reject, message, person, close, wait } = steps;
  const turn: Turn = { conversationId: chat.id, events: [], pending: [] };
  const endsAt = Date.now() + (wait ?? DEFAULT_WAIT) * SECOND;
  const left = (): number => Math.max(0, (endsAt - Date.now()) / SECOND);
  const note = (result: ConversationResult): void => {
    if ("events" in result) turn.events.push(...result.events);
    if ("hasGap" in result) turn.hasGap = true;
    if (result.status === "ok") turn.state = result.state;
    else turn.stop = result;
  };

  if (approval) turn.outcome = await shop.approve(approval.id, { approver: approval.approver });
  if (reject) turn.outcome = await rejectTerms(shop, reject);
  if (message) note(await request((options) => chat.send(message, options), left()));
  if (person && !turn.stop) note(await request((options) => chat.handOff(options), left()));
  if (!message && !person) note(await chat.read());
  // With nothing to send, it waits for news only if told to, or if some is on its way.
  const isIdle = !approval && !reject && !message && !person && !close && turn.events.length === 0;
  const expectsNews = isIdle && (wait !== undefined || turn.state?.handoff === "pending");
  if (!turn.stop && (turn.state?.working || expectsNews)) note(await chat.read({ waitSeconds: left() }));

  turn.conversationId = chat.id;
  // 8.12: a close may drop a request that the Company has not acted on.
  if (close && !turn.stop && !turn.state?.working)
    note(await request((options) => chat.close(options), Math.max(1, left())));
  if (!turn.state?.closed) turn.pending = await termsIn(shop, chat.id);
  return turn;
}
