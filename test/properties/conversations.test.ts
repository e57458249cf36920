import { expect, test } from "vitest";
import { Chat, echo, errorOf, messageOf, openDesk, SAM } from "../conversations/support.ts";
import type { RawUser, Reply } from "../support/raw-agent.ts";
import { forHistories, history, NO_RATE_LIMITS, oneOf, recent, SLOW, upTo } from "./support.ts";

// All but the stranger are one User. "usual" is whoever the conversation is open to.
const who = oneOf(...Array(8).fill("usual"), "signedOut", "alice", "bob", "stranger");
const chat = oneOf(0, 0, 0, 1);
const text = oneOf("a", "b", "c");
const steps = history({
  start: [2, { who, text }],
  post: [12, { who, chat, text, path: oneOf("messages", "messages", "handoff", "handoff", "handoff/cancel") }],
  close: [1, { who, chat }],
  retry: [6, { who, back: upTo(4), change: oneOf(undefined, undefined, "body", "path") }],
  read: [5, { who, chat, from: upTo(20), cursorOf: chat }],
  staff: [4, { chat, does: oneOf("join", "say", "leave") }],
  restart: [1, {}],
});
type Step = ReturnType<typeof steps.generate>["value"][number];
type Desk = Awaited<ReturnType<typeof openDesk>>;

interface Conversation {
  id: string;
  account?: string;
  state: { handoff: string; responder: string; closed: boolean };
  events: object[];
  /** The IDs that the events had when they were first read. */
  eventIds: string[];
}

/** Without a conversation it starts one. */
interface Posting {
  id: string;
  to?: Conversation;
  path: string;
  text?: string;
}

const reached = new Set<string>();

function expectAnswer(rule: string, reply: Reply, status: number, error?: string) {
  reached.add(rule);
  expect(errorOf(reply), `${rule}: ${reply.text}`).toEqual([status, error]);
}

function changeState(conversation: Conversation, change: Partial<Conversation["state"]>) {
  Object.assign(conversation.state, change);
  conversation.events.push({ type: "state", ...conversation.state });
}

/** Section 8: what an accepted request does, with a Company Agent that echoes and a desk that always agrees. */
function apply(conversation: Conversation, { id, path, text }: Posting) {
  const { handoff, responder, closed } = conversation.state;
  if (text) conversation.events.push({ message: { id, role: "user", text } });
  if (text && responder === "agent") {
    conversation.events.push({ message: { role: "company", text: `Re: ${text}`, as_of_request: id } });
  }
  if (path === "handoff" && handoff === "none" && responder === "agent")
    changeState(conversation, { handoff: "pending" });
  if (path === "handoff/cancel" && handoff === "pending") changeState(conversation, { handoff: "none" });
  if (path === "close" && !closed) changeState(conversation, { handoff: "none", closed: true });
}

class Model {
  readonly conversations: Conversation[] = [];
  readonly accepted: { posting: Posting; conversation: Conversation }[] = [];
  readonly #users = new Map<string, RawUser>();
  readonly desk: Desk;
  count = 0;

  constructor(desk: Desk) {
    this.desk = desk;
  }

  async chatOf(name: string, conversation?: Conversation) {
    const { user, agent, shop, asAccount } = this.desk;
    const make = () => (name === "signedOut" ? user : name === "stranger" ? agent.visit(shop.origin) : asAccount(name));
    const found = this.#users.get(name) ?? (await make());
    this.#users.set(name, found);
    return new Chat(found, conversation?.id);
  }

  nameOf(who: string, conversation?: Conversation) {
    return who === "usual" ? (conversation?.account ?? "signedOut") : who;
  }

  /** 8.2. Gives whether the caller had to be turned away. */
  isBarred(reply: Reply, name: string, { account }: Conversation) {
    if (name === "stranger") expectAnswer("another User", reply, 404, "conversation_not_found");
    else if (!account || account === name) return false;
    else if (name === "signedOut") expectAnswer("sign-in needed", { ...reply, body: {} }, 401);
    else expectAnswer("another account", reply, 404, "conversation_not_found");
    return true;
  }

  bind(conversation: Conversation, name: string) {
    if (name !== "signedOut") conversation.account = name;
  }

  async post(name: string, posting: Posting) {
    const { id, to, path, text } = posting;
    // A stranger's own conversation would only be this model once more.
    if (!to && name === "stranger") return;
    const [chat, body] = [await this.chatOf(name, to), { id, message: text && messageOf(text) }];
    const reply = await (to ? chat.post(path, body) : chat.start(body));
    if (to && this.isBarred(reply, name, to)) return;
    const earlier = this.accepted.find((each) => each.posting.id === id);
    if (earlier && earlier.posting !== posting) return expectAnswer("conflict", reply, 409, "request_id_conflict");
    if (earlier && this.isBarred(reply, name, earlier.conversation)) return;
    if (!earlier && to?.state.closed && path !== "close")
      return expectAnswer("closed", reply, 409, "conversation_closed");
    expectAnswer(earlier ? `retry${to?.state.closed ? " when closed" : ""}` : path, reply, to ? 202 : 201);
    const conversation = earlier?.conversation ?? to ?? this.begin(reply.body.conversation_id);
    expect(reply.body).toEqual({ conversation_id: conversation.id });
    this.bind(conversation, name);
    if (!earlier) {
      this.accepted.push({ posting, conversation });
      apply(conversation, posting);
    }
    await this.compare(conversation);
  }

  begin(id: string) {
    expect(this.conversations.map((each) => each.id)).not.toContain(id);
    const conversation = {
      id,
      state: { handoff: "none", responder: "agent", closed: false },
      events: [],
      eventIds: [],
    };
    this.conversations.push(conversation);
    return conversation;
  }

  async read(name: string, conversation: Conversation, other: Conversation, from: number) {
    // Another's cursor goes only with the usual caller, so that no account is bound by a refused read.
    const source = name === this.nameOf("usual", conversation) ? other : conversation;
    const seen = from % source.eventIds.length;
    const reply = await (await this.chatOf(name, conversation)).read(`?cursor=${source.eventIds[seen]}`);
    if (this.isBarred(reply, name, conversation)) return;
    if (source !== conversation) return expectAnswer("another's cursor", reply, 400, "invalid_cursor");
    expectAnswer("cursor", reply, 200);
    this.bind(conversation, name);
    const events = conversation.eventIds.slice(seen + 1).map((id) => ({ id }));
    expect(reply.body).toMatchObject({ events, cursor: conversation.eventIds.at(-1), ...conversation.state });
  }

  async staff(conversation: Conversation, does: "join" | "say" | "leave") {
    const [{ id, state }, { staff }] = [conversation, this.desk];
    const isHere = state.responder === "human" && !state.closed;
    if (does === "join") {
      const isWanted = state.responder === "agent" && !state.closed;
      expect(await staff.join(id)).toBe(isWanted);
      if (isWanted) changeState(conversation, { handoff: "none", responder: "human" });
    } else if (!isHere) return;
    else if (does === "say") {
      await staff.say(id, "Sam here.", SAM);
      conversation.events.push({ message: { role: "company", author: { type: "human" }, text: "Sam here." } });
    } else {
      await staff.leave(id);
      changeState(conversation, { responder: "agent" });
    }
    reached.add(does);
    await this.compare(conversation);
  }

  /** The log is the model's, and has only grown. */
  async compare(conversation: Conversation) {
    const page = await (await this.chatOf(this.nameOf("usual", conversation), conversation)).settled();
    expect(page).toMatchObject({ ...conversation.state, events: conversation.events });
    const ids = page.events.map(({ id }: { id: string }) => id);
    expect(ids.slice(0, conversation.eventIds.length)).toEqual(conversation.eventIds);
    conversation.eventIds = ids;
  }

  take(step: Step) {
    const { shop } = this.desk;
    const id = `request-${++this.count}`;
    const pick = (back: number) => recent(this.conversations, back) as Conversation;
    if (step.kind === "restart") return Object.assign(shop, { company: shop.replica() }).company.maintain();
    if (step.kind === "start") return this.post(this.nameOf(step.who), { id, path: "start", text: step.text });
    if (step.kind === "retry") {
      const { posting, conversation } = recent(this.accepted, step.back) as Model["accepted"][number];
      const path = posting.path === "close" ? "handoff" : "close";
      const changed = {
        body: posting.text && { ...posting, text: "other" },
        path: { id: posting.id, to: conversation, path },
      };
      return this.post(this.nameOf(step.who, conversation), (step.change && changed[step.change]) || posting);
    }
    const to = pick(step.chat);
    if (step.kind === "staff") return this.staff(to, step.does);
    const name = this.nameOf(step.who, to);
    if (step.kind === "read") return this.read(name, to, pick(step.cursorOf), step.from);
    if (step.kind === "close") return this.post(name, { id, to, path: "close" });
    return this.post(name, { id, to, path: step.path, ...(step.path === "messages" && { text: step.text }) });
  }
}

async function play(all: Step[]) {
  const staff = { find: () => true, cancel: () => true };
  const model = new Model(await openDesk(echo, { staff, limits: NO_RATE_LIMITS }));
  for (const step of [{ kind: "start", who: "signedOut", text: "a" } as const, ...all]) await model.take(step);
  for (const conversation of model.conversations) await model.compare(conversation);
}

test("any history of requests by any callers leaves the answers and the logs of the model", SLOW, async () => {
  await forHistories(steps, play, 10, reached, [
    ...["start", "messages", "handoff", "handoff/cancel", "close", "closed", "join", "say", "leave"],
    ...["retry", "retry when closed", "conflict", "cursor", "another's cursor"],
    ...["another User", "another account", "sign-in needed"],
  ]);
});
