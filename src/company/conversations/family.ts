import type { EventBody, WireState } from "../../protocol/conversations.ts";
import { randomId } from "../../protocol/ids.ts";
import type { JsonObject } from "../../protocol/json.ts";
import type { AcceptedRequest, LoggedEvent } from "../../storage/company/conversations.ts";
import type { ConversationInfo } from "./api.ts";

export interface State extends WireState {
  /** Whether any request waits to be acted on. */
  working: boolean;
  /** Whether an operation was said to be under way, and its outcome has not been told. No event marks a change. */
  performing: boolean;
}

/** Drafts show changes of `working` as events, so they are logged, and every change with the whole state. */
export type LoggedBody =
  Exclude<EventBody, { type: "state" }> | ({ type: "state" } & State) | ({ type: "working" } & State);

/** Logged with an event, for the versions that tell it. No reader gets it as it is. */
export interface Notes {
  /** With a message: the tracked operation that it brings. */
  operation?: object;
  /** With a request for scopes: whether the caller had no account. */
  wasSignedOut?: boolean;
}

export type NotedBody = LoggedBody & { notes?: Notes | undefined };

export interface Conversation extends WireState {
  id: string;
  /** The number of its last event, and how many of them 1.0 shows. */
  seq: number;
  shown: number;
  /** How many requests it remembers. Not every one adds an event. */
  requests: number;
  context: JsonObject;
  /** The keys of the requests that wait to be acted on, in order. While there are any it is `working`. */
  queue: string[];
  /** The worker that drains the queue. */
  lease?: { id: string; until: number } | undefined;
  waitingSince?: number | undefined;
  /** What has been said of each operation, so that nothing is said twice. */
  reported: Record<string, "performing" | "settled">;
}

/** A conversation and its Direct Conversations. They have one owner, and change together. */
export interface Family {
  id: string;
  clientId: string;
  userId: string;
  /** Bound by the first signed-in request, whose scopes a later challenge names. */
  account?: { id: string; scopes: readonly string[] } | undefined;
  /** The first is the parent, and only the last can be an open Direct Conversation. */
  members: Conversation[];
  /** The parent's `user_requested` events, each with the Direct Conversation that accepted it. */
  invitations: Record<string, string | null>;
}

/** A Direct Conversation's ID begins with its parent's. */
const FAMILY_ID = /^cnv_[\w-]{22}/;

export function familyIdOf(conversationId: string): string | undefined {
  return FAMILY_ID.exec(conversationId)?.[0];
}

function newConversation(id: string, context: JsonObject): Conversation {
  const state = { handoff: "none", responder: "agent", closed: false } as const;
  return { id, seq: 0, shown: 0, requests: 0, ...state, context, queue: [], reported: {} };
}

export function newFamily(clientId: string, userId: string): Family {
  const id = randomId("cnv");
  return { id, clientId, userId, members: [newConversation(id, {})], invitations: {} };
}

export function stateOf({ queue, handoff, responder, closed, reported }: Conversation): State {
  const performing = !closed && Object.values(reported).includes("performing");
  return { working: queue.length > 0, performing, handoff, responder, closed };
}

export function openChildOf({ members }: Family): Conversation | undefined {
  return members.slice(1).find(({ closed }) => !closed);
}

/** An event's ID is also a cursor. It ends as its conversation's ID does, so that another's can be told apart. */
export function eventId(conversationId: string, seq: number): string {
  return `evt_${seq}_${conversationId.slice(-12)}`;
}

export function describeConversation(
  family: Family,
  { id, handoff, responder, closed }: Conversation,
): ConversationInfo {
  const parentId = id === family.id ? undefined : family.id;
  return { id, parentId, clientId: family.clientId, account: family.account?.id, handoff, responder, closed };
}

/** One change of a family, worked out in memory and then committed whole. Every rule on state and events is here. */
export class Change {
  readonly family: Family;
  readonly now: number;
  readonly events: LoggedEvent<NotedBody>[] = [];
  readonly tasks = new Map<string, object | undefined>();
  /** Those that it closes while they wait for a person. */
  readonly abandoned: Conversation[] = [];
  request: AcceptedRequest | undefined;

  constructor(family: Family, now: number) {
    this.family = family;
    this.now = now;
  }

  /** Gives the event's ID. */
  append(conversation: Conversation, body: NotedBody): string {
    if (body.type !== "working") conversation.shown++;
    this.events.push({ conversationId: conversation.id, seq: ++conversation.seq, body, createdAt: this.now });
    return eventId(conversation.id, conversation.seq);
  }

  /** 8.7: an event with all three, if any of them changes. */
  setState(conversation: Conversation, changes: Partial<WireState>): void {
    const { handoff, responder, closed } = { ...conversation, ...changes };
    if (handoff === conversation.handoff && responder === conversation.responder && closed === conversation.closed)
      return;
    const waitingSince = handoff === "pending" ? this.now : undefined;
    Object.assign(conversation, { handoff, responder, closed, waitingSince });
    this.append(conversation, { type: "state", ...stateOf(conversation) });
  }

  /** Remembers a request, and queues its task if it has one. */
  accept(conversation: Conversation, request: Omit<AcceptedRequest, "conversationId">): void {
    this.request = { ...request, conversationId: conversation.id };
    conversation.requests++;
    if (request.task && conversation.queue.push(request.key) === 1)
      this.append(conversation, { type: "working", ...stateOf(conversation) });
  }

  /** Takes the first request off the queue. */
  finishTask(conversation: Conversation): void {
    const key = conversation.queue.shift();
    if (key === undefined) return;
    this.tasks.set(key, undefined);
    if (conversation.queue.length > 0) return;
    conversation.lease = undefined;
    this.append(conversation, { type: "working", ...stateOf(conversation) });
  }

  invite(conversation: Conversation, reason: string): void {
    // In a Direct Conversation the User is there already.
    if (conversation.id !== this.family.id) return;
    this.family.invitations[this.append(conversation, { type: "user_requested", reason })] = null;
  }

  /** 8.10. */
  openChild(parent: Conversation): Conversation {
    const child = newConversation(parent.id + randomId(""), parent.context);
    this.family.members.push(child);
    this.append(parent, { type: "direct_opened", conversation_id: child.id });
    return child;
  }

  /** 8.12. Waiting requests are dropped, and a parent takes its Direct Conversation with it. */
  close(conversation: Conversation): void {
    if (conversation.closed) return;
    const [parent] = this.family.members;
    const child = conversation === parent ? openChildOf(this.family) : undefined;
    if (child) this.close(child);
    while (conversation.queue.length > 0) this.finishTask(conversation);
    if (conversation.handoff === "pending") this.abandoned.push(conversation);
    this.setState(conversation, { closed: true, handoff: "none" });
    conversation.context = {};
    if (parent && parent !== conversation)
      this.append(parent, { type: "direct_closed", conversation_id: conversation.id });
  }
}
