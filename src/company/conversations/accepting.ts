import { invalidRequest, ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Limits } from "../options.ts";
import { tooManyAtOnce } from "../rate-limits.ts";
import { bindAccount, findAndBind, findOwn } from "./access.ts";
import { resolveCursor } from "./cursors.ts";
import { Change, type Conversation, newFamily, openChildOf } from "./family.ts";
import { beginHandoff, HANDOFF_BEGUN } from "./handoff.ts";
import { commit, untilCommitted } from "./log.ts";
import { mergeContext, type Posted } from "./requests.ts";
import type { Task } from "./task.ts";

/** All of a conversation's Direct Conversations are kept in one row. */
const MAX_DIRECT = 100;

export interface Accepted {
  conversation: Conversation;
  /** The number of the event that the request's cursor names. */
  after: number;
  /** For a retry: what was answered the first time, if that is to be repeated. */
  response?: object;
}

/** 8.3. Every check comes before the one commit, so a refused request leaves no trace, and an accepted one is on disk. */
export function accept(
  exchange: Exchange,
  posted: Posted,
  target: string | undefined,
  cursor: string | undefined,
): Promise<Accepted> {
  const { company, edition, trace } = exchange;
  const { caller } = posted.pass;
  return untilCommitted<Accepted>(async () => {
    const addressed = target ?? posted.parentId;
    const found = addressed === undefined ? undefined : await findOwn(exchange, caller, addressed);

    const earlier = await company.store.conversations.findRequest(posted.key);
    if (earlier) {
      if (earlier.digest !== posted.digest)
        throw conflict("request_id_conflict", "This id was used for another request.");
      const { conversation } = await findAndBind(exchange, caller, earlier.conversationId);
      trace.ok("message", "Recognized a retry", { conversation_id: conversation.id });
      // Its cursor is not looked at, since that event may be gone by now.
      if (earlier.response?.version === edition.version)
        return { result: { conversation, after: 0, response: earlier.response.body } };
      return { result: { conversation, after: await resolveCursor(exchange, conversation, cursor) } };
    }

    const change = new Change(
      found?.family ?? newFamily(caller.agent.clientId, caller.session.userId),
      company.clock(),
    );
    const existing = found?.conversation ?? (change.family.members[0] as Conversation);
    const { conversation, isRepeat } = posted.parentId
      ? openDirect(change, existing, posted)
      : { conversation: existing, isRepeat: false };
    const after = await resolveCursor(exchange, conversation, cursor);
    const { limits } = company.settings;
    const isBinding = bindAccount(change.family, caller);
    // These can be neither refused nor remembered without end, and repeating them changes nothing.
    const isIdle = isRepeat || (posted.kind === "close" && conversation.closed);
    if (isIdle && !isBinding && isFull(conversation, limits)) return { result: { conversation, after } };
    const task = isRepeat ? undefined : apply(change, conversation, posted, exchange);
    change.accept(conversation, { key: posted.key, digest: posted.digest, task });
    if (!(await commit(company, change, found?.version))) return undefined;

    const step =
      posted.kind === "close"
        ? "close"
        : posted.kind.startsWith("handoff")
          ? "handoff"
          : posted.parentId
            ? "direct"
            : "message";
    trace.ok(step, `Accepted a request: ${posted.kind}`, { conversation_id: conversation.id });
    return { result: { conversation, after } };
  });
}

function conflict(code: string, description: string, members = {}): ProtocolError {
  return new ProtocolError("message", 409, code, description, { members });
}

function isFull({ shown, requests }: Conversation, limits: Limits): boolean {
  return Math.max(shown, requests) >= limits.conversationEvents;
}

/** 8.10 and 8.12. */
function checkTakesRequests({ family }: Change, conversation: Conversation): void {
  if (conversation.closed) throw conflict("conversation_closed", "The conversation is closed.");
  const child = conversation.id === family.id ? openChildOf(family) : undefined;
  if (child)
    throw conflict("direct_conversation_open", "Its Direct Conversation is open.", { conversation_id: child.id });
}

/** 8.10. An invitation that was accepted before gives the same Direct Conversation, and nothing is added to it. */
function openDirect(
  change: Change,
  parent: Conversation,
  { invitationId }: Posted,
): { conversation: Conversation; isRepeat: boolean } {
  const { family } = change;
  if (parent.id !== family.id) throw invalidRequest("direct", "A Direct Conversation cannot be a parent.");
  const isInvited = invitationId !== undefined && Object.hasOwn(family.invitations, invitationId);
  const earlier = isInvited ? family.members.find(({ id }) => id === family.invitations[invitationId]) : undefined;
  if (earlier) return { conversation: earlier, isRepeat: true };

  if (invitationId && !isInvited)
    throw invalidRequest("direct", "user_requested_event_id names no such event of the parent.");
  checkTakesRequests(change, parent);
  if (family.members.length > MAX_DIRECT)
    throw invalidRequest("direct", `It has had ${MAX_DIRECT} Direct Conversations. Start a new one.`);
  const conversation = change.openChild(parent);
  if (invitationId) family.invitations[invitationId] = conversation.id;
  return { conversation, isRepeat: false };
}

/** Does what is due at once, and gives what is left for the worker. */
function apply(
  change: Change,
  conversation: Conversation,
  { kind, id, pass, message, approval }: Posted,
  { company, edition }: Exchange,
): Task | undefined {
  const { limits } = company.settings;
  if (kind === "close") return void change.close(conversation);
  checkTakesRequests(change, conversation);
  if (isFull(conversation, limits)) {
    throw invalidRequest(
      "message",
      `It has ${limits.conversationEvents} events or requests (limit conversationEvents). Start a new one.`,
    );
  }
  if (conversation.queue.length >= limits.queuedRequests) {
    throw tooManyAtOnce(`${limits.queuedRequests} requests are waiting`, "queuedRequests");
  }
  if (message) {
    if (message.context) conversation.context = mergeContext(conversation.context, message.context, limits);
    change.append(conversation, { type: "message", message });
    // Context alone says nothing, and needs no reply.
    if (!message.text && !message.data && !message.extensions) return undefined;
  }
  const isAtOnce = kind === "handoff" && edition.conversations.handsOffAtOnce;
  if (isAtOnce && !beginHandoff(change, conversation)) return undefined;
  const action = kind === "handoff" ? "handoff" : kind === "handoff/cancel" ? "cancel" : "reply";
  return {
    action,
    id,
    pass,
    approval,
    messageSeq: message && conversation.seq,
    runs: 0,
    journal: isAtOnce ? [HANDOFF_BEGUN] : [],
  };
}
