import {
  allowing,
  events,
  forgetting,
  frames,
  holding,
  ignoring,
  impatiently,
  isRead,
  isSend,
  isStart,
  isStream,
  type Json,
  messages,
  query,
  reads,
  refusing,
  rewriting,
  set,
  without,
} from "./conversation-spoilers.ts";
import { type Defect, inVersions } from "./planting.ts";
import { editing, partsOf, type Sent, type Spoiler } from "./proxy.ts";

const sessionOf = ({ headers }: Sent) => partsOf(headers.get("poppy-session")).claims;
const hasParent = (sent: Sent) => isStart(sent) && sent.json.parent_conversation_id;
const isHandoff = ({ url }: Sent) => url.pathname.endsWith("/handoff");
const isCancel = ({ url }: Sent) => url.pathname.endsWith("/cancel");
const isClose = ({ url }: Sent) => url.pathname.endsWith("/close");
const stateEvent = (id: string) => ({ id, type: "state", handoff: "none", responder: "agent", closed: false });

/** Picks the requests whose claim differs from that of the first start. */
function differingIn(claim: string) {
  let first: unknown;
  return (sent: Sent) => {
    if (isStart(sent)) first ??= sessionOf(sent)[claim];
    return first !== undefined && sent.headers.has("poppy-session") && sessionOf(sent)[claim] !== first;
  };
}

/** Spoils nothing until this many requests of a kind have been sent. */
function after(count: number, pick: (sent: Sent) => unknown, spoil: Spoiler): Spoiler {
  let seen = 0;
  return (sent, pass) => {
    if (pick(sent)) seen++;
    return seen >= count ? spoil(sent, pass) : pass();
  };
}

function replayingToAnyone(): Spoiler {
  const started = new Map<string, Json>();
  return editing(isStart, (answer, { json }) => {
    answer.json = started.get(json.id) ?? answer.json;
    started.set(json.id, answer.json);
  });
}

function namingOwners(): Spoiler {
  const known = new Set<string>();
  return editing(/\/conversations/, ({ json, status }, { url }) => {
    if (status === 201) known.add(json.conversation_id);
    if (status === 404 && known.has(url.pathname.split("/").at(-2) ?? "")) json.error_description = "It is not yours.";
  });
}

const SENDING = {
  "conversation.start": editing(isStart, set({ status: 200 })),
  "conversation.send": editing(isSend, ({ json }) => delete json.conversation_id),
  "conversation.bare-receipt": editing(isSend, ({ json }) => set({ status: "working" })(json)),
  "conversation.receipt-status": editing(isSend, ({ json }) => delete json.responder),
  "conversation.id-characters": messages("company", set({ id: "msg:1" })),
  "conversation.id-prefix": messages("company", set({ id: "1234" })),
  "conversation.any-id": refusing((sent) => isSend(sent) && !sent.json.id.startsWith("msg_"), 400, "invalid_request"),
  "conversation.wait-reads": ignoring(isSend, "wait"),
  "conversation.wait-cursor": ignoring(isSend, "cursor"),
  "conversation.retry-start": forgetting(isStart),
  "conversation.retry-elsewhere": rewriting(differingIn("sid"), (json) => ({ ...json, id: "msg_new" })),
  "conversation.retry-message": forgetting(isSend),
  "conversation.retry-query": refusing((sent) => isSend(sent) && sent.url.search, 409, "request_id_conflict"),
  "conversation.conflict": [
    allowing("request_id_conflict"),
    { version: "0.1", spoil: allowing("message_id_conflict") },
  ],
  "conversation.path-conflict": allowing("request_id_conflict"),
  "conversation.ids-per-user": replayingToAnyone(),
  "conversation.id-required": rewriting(isSend, (json) => ({ id: crypto.randomUUID(), ...json })),
  "conversation.bad-id": rewriting(isSend, (json) => ({ ...json, id: json.id.slice(0, 256) })),
  "conversation.empty-message": rewriting(isSend, (json) => ({ ...json, message: { text: "Hi", ...json.message } })),
  "conversation.bad-content": allowing("invalid_request", ({ json }) => typeof json?.message?.data === "string"),
  "conversation.not-json": refusing((sent) => isSend(sent) && !sent.json, 500, "server_error"),
  "conversation.message-required": inVersions(allowing("invalid_request", isStart), "1.0", "0.3"),
} satisfies Record<string, Defect | Defect[]>;

const MESSAGES = {
  "conversation.recorded": messages("user", set({ id: "msg_ours" })),
  "conversation.as-sent": [
    messages("user", (message) => set({ text: message.text.replace("<", "&lt;") })(message)),
    ...inVersions(messages("user", set({ context: undefined })), "0.2"),
  ],
  "conversation.roles": messages("company", set({ role: "assistant" })),
  "conversation.order": reads((json) => json.events.reverse()),
  "conversation.context-only": inVersions(
    without(({ message }) => message && !message.text),
    "1.0",
    "0.2",
  ),
  "conversation.ignored-members": [
    messages("user", ({ author }) => set({ name: "Protocol check" })(author)),
    ...inVersions(
      refusing(({ json }) => json?.message?.role, 400, "invalid_request"),
      "0.2",
    ),
  ],
  "conversation.unknown-author": rewriting(
    ({ json }) => json?.message?.author.type === "protocol_check",
    (json) => ({ ...json, message: { ...json.message, author: { type: "human" } } }),
  ),
  "conversation.reply-author": [
    messages("company", set({ author: undefined, sender: "agent" })),
    { version: "0.1", spoil: messages("company", set({ sender: undefined, author: { type: "agent" } })) },
  ],
  "conversation.reply-content": messages("company", set({ text: undefined, data: undefined })),
  "conversation.reply-context": messages("company", set({ context: { locale: "en-US" } })),
  "conversation.reply-extensions": messages("company", set({ extensions: { links: { items: [] } } })),
  "conversation.as-of-request": messages("company", set({ author: { type: "human" }, as_of_cursor: "evt_1" })),
} satisfies Record<string, Defect | Defect[]>;

const OWNERSHIP = {
  "conversation.other-session": refusing(differingIn("sid"), 404, "conversation_not_found"),
  "conversation.other-agent-id": refusing((sent) => sessionOf(sent).agent_id, 404, "conversation_not_found"),
  "conversation.unknown": editing(isRead, ({ status, json }) => status === 404 && set({ error: "not_found" })(json)),
  "conversation.anonymous": allowing("invalid_session"),
  "conversation.not-found-alike": namingOwners(),
  "conversation.other-user": allowing("conversation_not_found", isClose),
  "conversation.other-client": allowing("conversation_not_found", differingIn("iss")),
  "conversation.sign-in-midway": refusing(
    (sent) => isSend(sent) && sent.headers.has("authorization"),
    404,
    "conversation_not_found",
  ),
  "conversation.signed-out": [
    editing(isRead, (answer) => answer.status === 401 && set({ status: 200, json: {} })(answer)),
    { version: "0.1", spoil: allowing("sign_in_required", isSend) },
  ],
} satisfies Record<string, Defect | Defect[]>;

const EVENTS = {
  "events.read": [
    reads(set({ has_more: undefined })),
    ...inVersions(reads(set({ conversation_id: undefined })), "0.2"),
  ],
  "events.envelope": events("message", set({ created_at: "2026-10-08 19:03" })),
  "events.payload": reads((json) =>
    json.events.unshift({ id: "evt_0", type: "authorization", error: "insufficient_scope" }),
  ),
  "events.unique-ids": reads((json) => json.events.unshift(...json.events.slice(0, 1))),
  "events.from-start": events("message", (event) => set({ created_at: new Date().toISOString() })(event)),
  "events.after-cursor": reads(
    (json, sent) => query(sent, "cursor") && json.events.unshift({ id: query(sent, "cursor") }),
  ),
  "events.cursor": reads((json) => set({ cursor: json.events[0]?.id })(json)),
  "events.empty-read": reads((json) => json.events.length === 0 && set({ cursor: "" })(json)),
  "events.unknown-cursor": allowing("invalid_cursor"),
  "events.foreign-cursor": allowing("invalid_cursor"),
  "events.bad-wait": ignoring((sent) => query(sent, "wait") === "-1", "wait"),
  "events.no-wait": holding((sent) => query(sent, "cursor") && !query(sent, "wait"), 0.6),
  "events.wait-ends": editing(
    isRead,
    (answer) => answer.json.events.length === 0 && !answer.json.working && set({ status: 408 })(answer),
  ),
  "events.wait-wakes": holding((sent) => query(sent, "wait") === "2", 2),
  "events.large-wait": refusing((sent) => Number(query(sent, "wait")) > 60, 400, "invalid_request"),
  "events.working-ends": impatiently(reads(set({ working: true }))),
  "events.first-state": reads(set({ responder: "human" })),
  "events.no-idle-state": reads((json) => json.events.unshift(stateEvent("evt_a"), stateEvent("evt_b"))),
  "events.status-change": events("state", set({ status: "working" })),
} satisfies Record<string, Defect | Defect[]>;

const STREAMS = {
  "stream.answer": refusing(isStream, 406, "not_acceptable"),
  "stream.ids": frames((frame) => frame.replace(/^id: .*$/m, "id: 1")),
  "stream.events": frames((frame) => frame.replace('"created_at"', '"time"')),
  "stream.working": frames((frame) => frame.replace(/\{"working":(\w+)\}/, "$1")),
  "stream.cursor": ignoring(isStream, "cursor"),
  "stream.resume": ignoring(isStream, "last-event-id"),
  "stream.header-wins": ignoring((sent) => query(sent, "cursor"), "last-event-id"),
  "stream.other-user": async (sent, pass) => {
    const response = await pass();
    const leak = new Response("data: {}\n\n", { headers: { "content-type": "text/event-stream" } });
    return isStream(sent) && response.status === 404 ? leak : response;
  },
  "stream.live": frames((frame, sent) => (query(sent, "cursor") && frame.includes('"role":"user"') ? "" : frame)),
  "stream.passing-frames": frames((frame) => (frame.includes("event: working") ? `id: 7\n${frame}` : frame)),
  "stream.deltas": frames((frame) => `event: text-delta\ndata: "Hello"\n\n${frame}`),
} satisfies Record<string, Defect | Defect[]>;

const HANDOFF = {
  "handoff.accepted": editing(isHandoff, set({ status: 200 })),
  "handoff.acted-on": impatiently((sent, pass) => (isHandoff(sent) ? Response.json({}, { status: 202 }) : pass())),
  "handoff.state-event": without(({ type }) => type === "state"),
  "handoff.responder": events("state", set({ responder: "human" })),
  "handoff.repeated": after(2, isHandoff, refusing(isHandoff, 409, "handoff_pending")),
  "handoff.messages": after(1, isHandoff, refusing(isSend, 409, "handoff_pending")),
  "handoff.close": reads((json) => json.closed && set({ handoff: "pending" })(json)),
  "handoff.cancel": [
    refusing(isCancel, 409, "no_handoff"),
    after(
      1,
      isCancel,
      reads((json) => json.events.unshift(stateEvent("evt_a"))),
    ),
  ],
} satisfies Record<string, Defect | Defect[]>;

const DIRECT = {
  "direct-conversation.start": refusing(hasParent, 400, "invalid_request"),
  "direct-conversation.opened-event": events("direct_opened", set({ conversation_id: undefined })),
  "direct-conversation.parent-waits": allowing("direct_conversation_open", isHandoff),
  "direct-conversation.only-one": allowing("direct_conversation_open", hasParent),
  "direct-conversation.not-nested": [
    allowing("invalid_request", hasParent),
    ...inVersions(
      editing(hasParent, (answer) => answer.status === 400 && set({ status: 409 })(answer)),
      "0.3",
    ),
  ],
  "direct-conversation.foreign-parent": allowing("conversation_not_found", differingIn("sub")),
  "direct-conversation.invitation": allowing("invalid_request", ({ json }) => json?.user_requested_event_id),
  "direct-conversation.closed-event": events("direct_closed", set({ conversation_id: undefined })),
  "direct-conversation.parent-resumes": after(1, isClose, refusing(isSend, 409, "direct_conversation_open")),
  "direct-conversation.closes-with-parent": impatiently(
    after(
      2,
      isClose,
      reads((json) => isChild(json) && set({ closed: false })(json)),
    ),
  ),
  "direct-conversation.closed-parent": allowing("conversation_closed", hasParent),
} satisfies Record<string, Defect | Defect[]>;

const parents = new Set<string>();

function isChild({ events, conversation_id: id }: Json): boolean {
  if (events.some(({ type }: Json) => type === "direct_opened")) parents.add(id);
  return !parents.has(id);
}

const CLOSING = {
  "conversation.close": [
    editing(isClose, set({ status: 200 })),
    { version: "0.1", spoil: editing(isClose, set({ status: 202 })) },
  ],
  "conversation.closed-readable": after(1, isClose, refusing(isRead, 409, "conversation_closed")),
  "conversation.closed-state": reads((json) => json.closed && set({ working: true })(json)),
  "conversation.close-event": without(({ closed }) => closed),
  "conversation.closed-refuses": allowing("conversation_closed", isSend),
  "conversation.close-again": after(2, isClose, refusing(isClose, 409, "conversation_closed")),
  "conversation.closed-silent": reads(
    (json) => json.events.at(-1)?.closed && json.events.push({ type: "message", message: { text: "Goodbye" } }),
  ),
  "conversation.retry-after-close": after(
    1,
    isClose,
    rewriting(isStart, (json) => ({ ...json, id: "msg_new" })),
  ),
} satisfies Record<string, Defect | Defect[]>;

export const DEFECTS = {
  ...SENDING,
  ...MESSAGES,
  ...OWNERSHIP,
  ...EVENTS,
  ...STREAMS,
  ...HANDOFF,
  ...DIRECT,
  ...CLOSING,
};
