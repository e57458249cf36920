import { json, type Sent } from "../support/mock-company.ts";
import type { Override } from "./operations-v1-mock.ts";
import type { SessionTokenCompany } from "./session-token-company.ts";

type Members = Record<string, unknown>;

const TALK = "https://chat.vendor.example/talk";
/** With no prefix, and as long as 7.2 allows. */
export const PARENT = "-".repeat(256);
export const DIRECT = "0";

export const says = (text: string, more: Members = {}) => ({
  type: "message",
  message: { id: crypto.randomUUID(), role: "company", sender: "agent", text, ...more },
});

/** Section 7 of Spec 0.1, written from the text: a conversation and its Direct one. Event IDs sort backwards. */
export class Desk01 {
  readonly posts: Sent[] = [];
  readonly reads: Sent[] = [];
  /** The events that the next messages cause, in turn. */
  readonly replies: Members[][] = [];
  /** Answers that take the place of the next ones. */
  readonly postAnswers: Override[] = [];
  readonly readAnswers: Override[] = [];
  pageSize = 100;
  readonly logs: Record<string, Members[]> = { [PARENT]: [], [DIRECT]: [] };
  readonly #states: Record<string, Members> = {};
  readonly #accepted = new Map<string, string>();
  #count = 1000;

  constructor(draft: SessionTokenCompany) {
    draft.company.poppy.agent = { protocols: [{ type: "poppy", endpoint: TALK }] };
    const route = (path: string, log: Sent[], answers: Override[], answer: (sent: Sent) => Response) =>
      draft.mount(TALK + path, (sent) => {
        log.push(sent);
        return answers.shift()?.(() => answer(sent)) ?? answer(sent);
      });
    route("", this.posts, this.postAnswers, (sent) =>
      this.#message(sent, JSON.parse(sent.body).parent_conversation_id ? DIRECT : PARENT, 201),
    );
    for (const id of [PARENT, DIRECT]) {
      route(`/${id}/messages`, this.posts, this.postAnswers, (sent) => this.#message(sent, id, 202));
      route(`/${id}/handoff`, this.posts, this.postAnswers, () => json(this.become("queued", "agent", id), 202));
      route(`/${id}/close`, this.posts, this.postAnswers, () => json(this.become("closed", "agent", id)));
      route(`/${id}/events`, this.reads, this.readAnswers, (sent) => this.#read(sent, id));
    }
  }

  get bodies() {
    return this.posts.map(({ body }) => JSON.parse(body));
  }

  add(event: Members, id = PARENT) {
    const added = { id: `${--this.#count}`, created_at: new Date().toISOString(), ...event };
    this.logs[id]?.push(added);
    return added;
  }

  become(status: string, responder = "agent", id = PARENT) {
    this.#states[id] = { status, responder };
    this.add({ type: "state", status, responder }, id);
    return this.#states[id];
  }

  #message({ body }: Sent, id: string, status: number) {
    const { message } = JSON.parse(body);
    const isValid = ["agent", "human"].includes(message?.sender) && (message.text || message.data || message.context);
    if (!isValid || !/^[\w-]{1,256}$/.test(message.id ?? "")) return json({ error: "invalid_request" }, 400);
    const earlier = this.#accepted.get(message.id);
    if (earlier && earlier !== body) return json({ error: "message_id_conflict" }, 409);
    if (!earlier) {
      this.#accepted.set(message.id, body);
      if (id === DIRECT && status === 201) this.add({ type: "direct_opened", conversation_id: id });
      this.add({ type: "message", message: { ...message, role: "user" } }, id);
      this.become("working", "agent", id);
      for (const event of this.replies.shift() ?? []) this.add(event, id);
      this.become("idle", "agent", id);
    }
    return json({ conversation_id: id, status: "working", responder: "agent" }, status);
  }

  #read({ url }: Sent, id: string) {
    const cursor = url.searchParams.get("cursor");
    const log = this.logs[id] ?? [];
    const later = log.slice(log.findIndex((event) => event.id === cursor) + 1);
    const events = later.slice(0, this.pageSize);
    const page = { events, cursor: events.at(-1)?.id ?? cursor, has_more: later.length > events.length };
    return json({ conversation_id: id, ...page, ...this.#states[id] });
  }
}
