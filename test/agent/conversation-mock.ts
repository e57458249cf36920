import type { AgentOptions, ConversationResult, StreamEvent } from "papaver/agent";
import { expect } from "vitest";
import { json, type MockCompany, openWorld, type Responder, type Sent } from "../support/mock-company.ts";

type Members = Record<string, unknown>;
export const ENDPOINT = "https://chat.vendor.example/talk";
export const IDLE = { has_more: false, working: false, handoff: "none", responder: "agent", closed: false };

export const says = (text: string, more: Members = {}) => ({
  type: "message",
  message: { id: `m-${crypto.randomUUID()}`, role: "company", author: { type: "agent" }, text, ...more },
});

/** Section 8 at a mock Company, written from the text. Its event IDs sort backwards, and have no prefix. */
export class MockDesk {
  readonly logs = new Map<string, Members[]>();
  readonly posts: Sent[] = [];
  readonly reads: Sent[] = [];
  /** The events that the next accepted requests cause, in turn. */
  readonly replies: Members[][] = [];
  /** Answers that take the place of the next ones. `usual` does what the mock would have done. */
  readonly postAnswers: (Response | ((usual: () => Response) => Response | Promise<Response>))[] = [];
  readonly readAnswers: (Response | Responder)[] = [];
  readonly state: Members = { ...IDLE };
  readonly #company: MockCompany;
  readonly #accepted = new Map<string, { request: string; id: string }>();
  #events = 10_000;

  constructor(company: MockCompany) {
    this.#company = company;
    company.poppy.agent = { protocols: [{ type: "poppy", endpoint: ENDPOINT, description: "Orders and returns" }] };
    company.poppy.extensions = {
      operations: [{ version: "3" }],
      links: [{ version: "1" }],
      disclosures: [{ version: "1" }],
    };
    company.routes.set(ENDPOINT, (sent) => this.#post(sent));
  }

  get bodies() {
    return this.posts.map(({ body }) => JSON.parse(body));
  }

  get cursors() {
    return this.reads.map(({ url }) => url.searchParams.get("cursor"));
  }

  /** Gives the ID of the last. */
  add(id: string, ...events: Members[]) {
    for (const event of events) this.logs.get(id)?.push({ id: `${--this.#events}`, ...event });
    return `${this.#events}`;
  }

  page(sent: Sent, changes: Members = {}) {
    const id = sent.url.pathname.split("/")[2] ?? "";
    const log = this.logs.get(id) ?? [];
    const cursor = sent.url.searchParams.get("cursor");
    const events = log.slice(log.findIndex((event) => event.id === cursor) + 1);
    return { conversation_id: id, events, cursor: events.at(-1)?.id ?? cursor, ...this.state, ...changes };
  }

  #post(sent: Sent, id?: string) {
    this.posts.push(sent);
    const usual = () => this.#accept(sent, id);
    const answer = this.postAnswers.shift() ?? usual;
    return typeof answer === "function" ? answer(usual) : answer;
  }

  #accept(sent: Sent, existing?: string) {
    const body = JSON.parse(sent.body);
    const request = sent.url.pathname + sent.body;
    const earlier = this.#accepted.get(body.id);
    if (earlier && earlier.request !== request) return json({ error: "request_id_conflict" }, 409);
    const id = earlier?.id ?? existing ?? this.#open(body.parent_conversation_id);
    if (!earlier) {
      this.#accepted.set(body.id, { request, id });
      if (body.message) this.add(id, { type: "message", message: { ...body.message, id: body.id, role: "user" } });
      this.add(id, ...(this.replies.shift() ?? []));
    }
    return json({ conversation_id: id }, existing ? 202 : 201);
  }

  #open(parent?: string) {
    const id = `-${this.logs.size + 1}`;
    this.logs.set(id, []);
    if (parent) this.add(parent, { type: "direct_opened", conversation_id: id });
    for (const path of ["messages", "handoff", "handoff/cancel", "close"]) {
      this.#company.routes.set(`${ENDPOINT}/${id}/${path}`, (sent) => this.#post(sent, id));
    }
    this.#company.routes.set(`${ENDPOINT}/${id}/events`, (sent) => {
      this.reads.push(sent);
      const answer = this.readAnswers.shift() ?? json(this.page(sent));
      return typeof answer === "function" ? answer(sent) : answer;
    });
    return id;
  }
}

/** Ada, connected to a mock Company that takes conversations. */
export async function openDesk(options?: Partial<AgentOptions>, prepare?: (company: MockCompany) => void) {
  const world = openWorld(options);
  const desk = new MockDesk(world.company);
  prepare?.(world.company);
  const shop = await world.connect();
  const chat = shop.conversation();
  /** Says something, to which the Company replies with these events. */
  async function exchange(...reply: Members[]) {
    desk.replies.push(reply);
    return ok(await chat.send("Hello"));
  }
  const elsewhere = () => world.replica().user("ada").connect(world.company.domain);
  return { ...world, desk, shop, chat, exchange, elsewhere };
}

/** So short that no retry fits into one call. */
export const IMPATIENT = { limits: { waitSeconds: 0.01 } };

/** The Company acts on the request, and its answer is lost. */
export function lostAnswer(usual: () => Response): Promise<Response> {
  usual();
  return Promise.reject(new Error("socket hang up"));
}

export function ok(result: ConversationResult) {
  expect(result).toMatchObject({ status: "ok" });
  return result as Extract<ConversationResult, { status: "ok" }>;
}

export const messagesIn = (events: StreamEvent[]) =>
  events.flatMap((event) => (event.type === "message" ? event.message : []));
export const textsIn = (result: ConversationResult) => messagesIn(ok(result).events).map(({ text }) => text);
