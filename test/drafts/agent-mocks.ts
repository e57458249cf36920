import type { AgentOptions } from "papaver/agent";
import { json, type MockCompany, openWorld, type Responder, type Sent } from "../support/mock-company.ts";

type Members = Record<string, unknown>;

export const INPUT = { id: "7", slot: "saturday" };
export const BY_USER = { approver: "user" } as const;
const TALK = "https://shop.example/talk";

export const versionsOf = (calls: Sent[]) => calls.map(({ headers }) => headers.get("poppy-version"));

/** Makes the well-known document one of Spec 0.3. */
export function speak03(company: MockCompany) {
  company.poppy.protocol_version = "0.3";
  company.poppy.extensions = { operations: { version: "2" }, links: { version: "1" } };
}

/** Lists a copy of the well-known document under another version, with an API at a path of its own. */
export function alsoOffer(company: MockCompany, version: string, changes: Members = {}) {
  const url = `${company.origin}/${version}/poppy.json`;
  const api = `${company.origin}/${version}/openapi.json`;
  const document = {
    ...company.poppy,
    protocol_version: version,
    supported_versions: undefined,
    apis: [{ type: "openapi", url: api, description: "Orders" }],
    extensions: { operations: version === "0.3" ? { version: "2" } : [{ version: "3" }] },
    ...changes,
  };
  company.poppy.supported_versions = { ...Object(company.poppy.supported_versions), [version]: url };
  company.routes.set(url, () => json(document));
  company.routes.set(api, () => json({ ...company.description, servers: [{ url: `/api/${version}` }] }));
}

export function open03(options?: Partial<AgentOptions>) {
  const world = openWorld(options);
  speak03(world.company);
  return world;
}

/** Section 8 of Spec 0.3, written from the text. It holds one conversation, `c1`, and its Direct Conversation, `c2`. */
export class Desk03 {
  readonly posts: Sent[] = [];
  readonly reads: Sent[] = [];
  /** The events that the next messages cause while the Company is `working`, in turn. */
  readonly replies: Members[][] = [];
  /** Answers that take the place of the next ones. */
  readonly postAnswers: Responder[] = [];
  readonly streams: string[] = [];
  readonly #logs = { c1: [] as Members[], c2: [] as Members[] };
  #status = "idle";
  #count = 0;

  constructor(company: MockCompany) {
    company.routes.set(TALK, (sent) => this.#post(sent, "", "parent_conversation_id" in JSON.parse(sent.body)));
    for (const path of ["messages", "handoff", "close"])
      company.routes.set(`${TALK}/c1/${path}`, (sent) => this.#post(sent, path, false));
    for (const id of ["c1", "c2"] as const) company.routes.set(`${TALK}/${id}/events`, (sent) => this.#read(sent, id));
  }

  static readonly listing = { agent: { protocols: [{ type: "poppy", endpoint: TALK }] } };

  get bodies() {
    return this.posts.map(({ body }) => JSON.parse(body));
  }

  add(event: Members) {
    this.#logs.c1.push({ id: `e${++this.#count}`, created_at: new Date().toISOString(), ...event });
  }

  become(status: string) {
    this.#status = status;
    this.add({ type: "state", status, responder: "agent" });
  }

  #post(sent: Sent, path: string, isDirect: boolean) {
    this.posts.push(sent);
    const answer = this.postAnswers.shift();
    if (answer) return answer(sent);
    const { message } = JSON.parse(sent.body);
    if (path === "handoff") this.become("queued");
    else if (path === "close") this.become("closed");
    else if (!isDirect) {
      if (!message?.id) return json({ error: "invalid_request" }, 400);
      this.add({ type: "message", message: { ...message, role: "user" } });
      this.become("working");
      for (const event of this.replies.shift() ?? []) this.add(event);
      this.become("idle");
    }
    const named = message || isDirect ? { conversation_id: isDirect ? "c2" : "c1" } : {};
    return json({ ...named, status: this.#status, responder: "agent" }, path === "close" ? 200 : path ? 202 : 201);
  }

  #read(sent: Sent, id: "c1" | "c2") {
    this.reads.push(sent);
    const stream = sent.headers.get("accept")?.includes("event-stream") && this.streams.shift();
    if (stream) return new Response(stream, { headers: { "content-type": "text/event-stream" } });
    const cursor = sent.url.searchParams.get("cursor");
    const events = this.#logs[id].slice(this.#logs[id].findIndex((event) => event.id === cursor) + 1);
    const page = { conversation_id: id, events, cursor: events.at(-1)?.id ?? cursor, has_more: false };
    return json({ ...page, status: this.#status, responder: "agent" });
  }
}
