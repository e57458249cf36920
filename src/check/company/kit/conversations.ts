import { randomId } from "../../../protocol/ids.ts";
import type { Json, JsonObject } from "../../../protocol/json.ts";
import { SECOND, sleep } from "../../../protocol/time.ts";
import { at, listAt, objectAt, textAt } from "../../values.ts";
import { demand, skip } from "../../verdicts.ts";
import { HEADER_VERSIONS, TOKEN_VERSIONS } from "../../versions.ts";
import { type Answer, describe, expectSuccess } from "./answers.ts";
import { conversationEntry } from "./services.ts";
import { type Call, type Session, send } from "./sessions.ts";
import type { Visit } from "./visit.ts";

const MAX_READS = 40;
const PAUSE_MS = 50;

/** A conversation, and who is talking in it. Without an `id`, a POST starts one. */
export interface Talk {
  session: Session;
  id?: string | undefined;
}

export type Route = "" | "messages" | "events" | "handoff" | "handoff/cancel" | "close";
export type Query = Record<string, string | number | undefined>;

/** In the terms of 1.0, whatever the version. */
export interface State {
  working: boolean;
  isPending: boolean;
  responder: string | undefined;
  closed: boolean;
}

/** All events of a conversation, and the state after them. */
export interface Log extends State {
  events: Json[];
  /** The newest event's ID. */
  cursor: string | undefined;
}

/** Whether POSTs have request IDs and reads have four state fields. Before 0.4 there are message IDs and `status`. */
export function hasRequestIds({ version }: Visit): boolean {
  return HEADER_VERSIONS.includes(version);
}

/** The body of a POST with this message, which the Agent wrote. `content` may replace the author. */
export function messageBody(visit: Visit, content: object, id: string = randomId("msg")): object {
  const author = TOKEN_VERSIONS.includes(visit.version) ? { sender: "agent" } : { author: { type: "agent" } };
  return hasRequestIds(visit) ? { id, message: { ...author, ...content } } : { message: { id, ...author, ...content } };
}

/** The body of a handoff, a cancel or a close. */
export function commandBody(visit: Visit): object {
  return hasRequestIds(visit) ? { id: randomId("req") } : {};
}

export function urlOf({ session: { visit }, id }: Talk, route: Route, query: Query = {}): URL {
  const url = visit.probe.policy.check(conversationEntry(visit).endpoint);
  if (id !== undefined) url.pathname = `${url.pathname.replace(/\/$/, "")}/${encodeURIComponent(id)}/${route}`;
  for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
  return url;
}

export function post(talk: Talk, route: Route, json: unknown, query: Query = {}): Promise<Answer> {
  return send(talk.session, { url: urlOf(talk, route, query), json, budget: budgetFor(talk, query) });
}

export function command(talk: Talk, route: "handoff" | "handoff/cancel" | "close"): Promise<Answer> {
  return post(talk, route, commandBody(talk.session.visit));
}

export function read(talk: Talk, query: Query = {}, call: Partial<Call> = {}): Promise<Answer> {
  return send(talk.session, { url: urlOf(talk, "events", query), budget: budgetFor(talk, query), ...call });
}

function budgetFor({ session }: Talk, { wait }: Query): Call["budget"] {
  const held = typeof wait === "number" ? Math.min(wait * SECOND, session.visit.probe.timeoutMs) : 0;
  return { timeoutMs: session.visit.probe.timeoutMs + held };
}

/** The conversation that this answer to a start names. */
export function talkIn(answer: Answer, session: Session): Talk & { id: string } {
  const id = textAt(expectSuccess(answer, "Asked to start a conversation").json, "conversation_id");
  demand(id, `${describe(answer)} with no conversation_id.`);
  return { session, id };
}

/** Of a read, or of a `state` event. */
export function stateIn(visit: Visit, json: Json | undefined): State {
  const responder = textAt(json, "responder");
  if (hasRequestIds(visit)) {
    const [working, closed] = [at(json, "working") === true, at(json, "closed") === true];
    return { working, isPending: at(json, "handoff") === "pending", responder, closed };
  }
  const status = at(json, "status");
  return { working: status === "working", isPending: status === "queued", responder, closed: status === "closed" };
}

/** Reads from the start until the log is as wanted, or for as long as two answers may take. */
export async function follow(talk: Talk, isDone: (log: Log) => boolean = () => true): Promise<Log> {
  const { visit } = talk.session;
  const deadline = Date.now() + 2 * visit.probe.timeoutMs;
  let log: Log = { ...stateIn(visit, {}), events: [], cursor: undefined };
  for (let reads = 0; reads < MAX_READS; reads++) {
    const { json } = expectSuccess(await read(talk, { cursor: log.cursor, wait: reads ? 1 : undefined }), "On a read");
    const news = listAt(json, "events");
    const cursor = textAt(news.at(-1), "id") ?? log.cursor;
    log = { ...stateIn(visit, json), events: log.events.concat(news), cursor };
    if (at(json, "has_more") !== true && (isDone(log) || Date.now() > deadline)) return log;
    // A Company need not hold a read.
    if (news.length === 0) await sleep(PAUSE_MS * reads);
  }
  return skip(`The conversation did not come to rest in ${MAX_READS} reads.`);
}

/** The log once the Company has finished replying. If that takes too long, the check is skipped. */
export async function settle(talk: Talk): Promise<Log> {
  const log = await follow(talk, ({ working }) => !working);
  return log.working ? skip("The Company Agent did not finish its reply in time.") : log;
}

export function eventsOf({ events }: Pick<Log, "events">, type: string): Json[] {
  return events.filter((event) => at(event, "type") === type);
}

export function messagesIn(log: Pick<Log, "events">, role?: "user" | "company"): JsonObject[] {
  return eventsOf(log, "message")
    .map((event) => objectAt(event, "message"))
    .filter((message) => !role || message.role === role);
}

export function authorOf({ version }: Visit, message: Json | undefined): Json | undefined {
  return TOKEN_VERSIONS.includes(version) ? at(message, "sender") : at(message, "author", "type");
}
