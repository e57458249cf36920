import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { get } from "node:http";
import { Readable } from "node:stream";
import { setTimeout } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import type { CompanyOptions, StaffHooks, Turn } from "papaver/company";
import { expect, onTestFinished, vi } from "vitest";
import { PUBLIC } from "../company/expectations.ts";
import type { CallOptions, RawUser } from "../support/raw-agent.ts";
import { openShop } from "../support/shop.ts";

type Body = Awaited<ReturnType<RawUser["call"]>>["body"];
export type Script = (turn: Turn) => unknown;
/** With `http`, requests go through a real server. */
type DeskOptions = Partial<CompanyOptions> & { staff?: StaffHooks; http?: boolean };

export const CHANGE = { order_id: "o1", slot_id: "monday" };
export const SAM = { id: "staff-1", name: "Sam", imageUrl: "https://shop.example/sam.png" };

export const declaring = (extensions: string | undefined) => ({ headers: { "poppy-extensions": extensions } });

/** A point at which a turn stops until the test lets it go on. */
export function gate() {
  const reached = Promise.withResolvers<void>();
  const opened = Promise.withResolvers<void>();
  const pass = () => {
    reached.resolve();
    return opened.promise;
  };
  return { pass, reached: reached.promise, open: opened.resolve };
}

/** Long enough for a request that was just sent to be waiting. */
export const pause = (milliseconds = 100) => setTimeout(milliseconds);

export const eventually = <Result>(check: () => Result | Promise<Result>) =>
  vi.waitFor(check, { interval: 20, timeout: 8000 });

/** One conversation, spoken in raw HTTP. The first message starts it. */
export class Chat {
  user: RawUser;
  id: string;

  constructor(user: RawUser, id = "") {
    this.user = user;
    this.id = id;
  }

  get endpoint(): string {
    return this.user.company.poppy.agent.protocols[0].endpoint;
  }

  as(user: RawUser) {
    return new Chat(user, this.id);
  }

  start(body: object, query = "", options?: CallOptions) {
    return this.user.call(`POST ${this.endpoint}${query}`, { json: { id: randomUUID(), ...body }, ...options });
  }

  post(path: string, body: object = {}, options?: CallOptions) {
    const json = { id: randomUUID(), ...body };
    return this.user.call(`POST ${this.endpoint}/${this.id}/${path}`, { json, ...options });
  }

  read(query = "", options?: CallOptions) {
    return this.user.call(`GET ${this.endpoint}/${this.id}/events${query}`, options);
  }

  /** Has a message accepted, and gives its request's ID. */
  async send(content: string | object, options?: CallOptions) {
    const body = { id: randomUUID(), message: messageOf(content) };
    const reply = await (this.id ? this.post("messages", body, options) : this.start(body, "", options));
    expect(reply.status, reply.text).toBe(this.id ? 202 : 201);
    this.id = reply.body.conversation_id;
    return body.id;
  }

  /** Reads everything, until `working` is false. */
  async settled(options?: CallOptions): Promise<Body> {
    const events: Body[] = [];
    for (let query = ""; ; ) {
      const { status, text, body } = await this.read(query, options);
      expect(status, text).toBe(200);
      if (!body.working && !body.has_more) return { ...body, events: [...events, ...body.events] };
      // The last page is read again. A read from its end would sit out its wait if the turn ended just before.
      if (body.has_more) events.push(...body.events);
      query = body.has_more ? `?wait=1&cursor=${body.cursor}` : query || "?wait=1";
    }
  }

  /** Sends a message, and gives the Company's last one. */
  async ask(content: string | object, options?: CallOptions): Promise<Body> {
    await this.send(content, options);
    return repliesOf(await this.settled(options)).at(-1);
  }

  /** The texts of the Company's messages, once it has finished. */
  async said(): Promise<string[]> {
    return repliesOf(await this.settled()).map(({ text }) => text);
  }

  /** Has the Company Agent call an action, and gives the operation that comes back. */
  async propose(call = "change_order", input: object = CHANGE): Promise<Body> {
    return (await this.ask({ data: { call, input } })).extensions.operations.operation;
  }

  async direct(body: object = { message: messageOf("It is me.", "human") }) {
    const reply = await this.start({ parent_conversation_id: this.id, ...body });
    expect(reply.status, reply.text).toBe(201);
    return new Chat(this.user, reply.body.conversation_id);
  }
}

export function messageOf(content: string | object, type = "agent") {
  return { author: { type }, ...(typeof content === "string" ? { text: content } : content) };
}

export function approving({ operation_id, revision }: Body, rest: object = {}) {
  return { extensions: { operations: { approval: { operation_id, revision, approver: "user", ...rest } } } };
}

export const ofType = (page: Body, type: string): Body[] => page.events.filter((event: Body) => event.type === type);
export const messagesOf = (page: Body): Body[] => ofType(page, "message").map(({ message }) => message);
export const repliesOf = (page: Body): Body[] => messagesOf(page).filter(({ role }) => role === "company");
export const errorOf = ({ status, body }: { status: number; body: Body }) => [status, body?.error];

/** Calls the action that a message's `data` names, and otherwise echoes. */
export async function echo(turn: Turn) {
  const { call, input } = turn.message?.data ?? {};
  if (typeof call !== "string") return turn.say(`Re: ${turn.message?.text ?? "nothing"}`);
  const outcome = await turn.call(call, Object(input));
  if (outcome.status !== "needs_approval") await turn.say({ text: outcome.status, data: Object(outcome) });
}

/** A shop with a Company Agent whose `script` a test may replace, and one User. */
export async function openDesk(script: Script = echo, { staff, http, ...overrides }: DeskOptions = {}) {
  const desk = { script, turns: [] as Turn[] };
  async function answer(turn: Turn) {
    desk.turns.push(turn);
    await desk.script(turn);
  }
  const conversations = { description: "Orders and tables.", name: "Bot", agent: answer, staff };
  const shop = await openShop({ ...(!http && PUBLIC), conversations, ...overrides });
  const agent = await shop.agent();
  const user = await agent.visit(shop.origin);
  /** The same User, in another Session and signed in to this account. */
  async function asAccount(customer: string) {
    const other = Object.assign(await agent.visit(shop.origin), { userId: user.userId });
    other.browser.cookies.set("customer", customer);
    await other.signIn();
    return other;
  }
  return Object.assign(desk, { shop, agent, user, asAccount, chat: new Chat(user), staff: shop.company.conversations });
}

async function getUnbuffered(url: string, init: RequestInit) {
  const { host, port, pathname, search } = new URL(url);
  const headers = { host, ...Object.fromEntries(new Headers(init.headers)) };
  const [response] = await once(get({ host: "127.0.0.1", port, path: pathname + search, headers }), "response");
  const body = Readable.toWeb(response) as ReadableStream;
  return new Response(body, { status: response.statusCode, headers: response.headers });
}

/** Opens a stream, and reads it with a WHATWG parser. */
export async function listen(chat: Chat, query = "", headers: Record<string, string> = {}) {
  const line = `GET ${chat.endpoint}/${chat.id}/events${query}`;
  const [url, init] = await chat.user.prepare(line, { headers: { accept: "text/event-stream", ...headers } });
  const response = await (url.startsWith("http:") ? getUnbuffered : chat.user.agent.fetch)(url, init);
  const frames: { id: string | undefined; event: string | undefined; data: Body }[] = [];
  const parser = createParser({
    onEvent: ({ id, event, data }) => frames.push({ id, event, data: JSON.parse(data) }),
    onError: (error) => expect.unreachable(error.message),
  });
  const reader = (response.body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  const ended = (async () => {
    for (let next = await reader.read(); !next.done; next = await reader.read()) parser.feed(next.value);
  })().catch(() => {});
  const close = () => reader.cancel().catch(() => {});
  onTestFinished(close);
  /** Each frame in a word or two. */
  const outline = () =>
    frames.map(({ event, data }) =>
      event ? `${event} ${data.text ?? data.working}` : (data.message?.text ?? data.type),
    );
  return {
    response,
    frames,
    outline,
    ended,
    close,
    until: (last: string) => eventually(() => expect(outline().at(-1)).toBe(last)),
  };
}
