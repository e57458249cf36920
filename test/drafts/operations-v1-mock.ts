import type { AgentOptions } from "papaver/agent";
import { having } from "../support/app.ts";
import { json, type Sent } from "../support/mock-company.ts";
import { INPUT } from "./agent-mocks.ts";
import { type Draft, openDraft, type SessionTokenCompany } from "./session-token-company.ts";

type Members = Record<string, unknown>;
/** `usual` does what the mock would have done. */
export type Override = (usual: () => Response) => Response | Promise<Response>;

export const OPERATIONS = "https://ledger.vendor.example/v1/operations";
export const RESULT = { summary: "Moved to Saturday.", data: { order: "7", slot: "saturday" } };

/** The request is lost before it arrives. */
export const lostRequest: Override = () => Promise.reject(new Error("socket hang up"));

/** The operations endpoint of Operations v1, written from the text. */
export class MockOperations {
  readonly requests: Sent[] = [];
  /** Answers that take the place of the next ones. */
  readonly answers: Override[] = [];
  /** The operation that was last proposed. */
  latest: Members = {};
  performed = 0;
  /** While this is set, confirmed work stays in progress, and answers have it as `Retry-After`. */
  slow: string | undefined;
  canStop = true;
  /** What the endpoint demands of a token. */
  readonly demands: { scopes?: string[]; resource?: string } = {};
  #count = 0;
  readonly #draft: SessionTokenCompany;
  readonly #now: () => number;

  constructor(draft: SessionTokenCompany, now: () => number) {
    this.#draft = draft;
    this.#now = now;
    draft.company.poppy.extensions = { operations: { version: "1", endpoint: OPERATIONS } };
  }

  /** Each request as its method and its path under the endpoint. */
  get log() {
    return this.requests.map(({ method, url }) => `${method} ${url.href.slice(OPERATIONS.length)}`);
  }

  get confirmations() {
    return this.requests.filter(({ url }) => url.pathname.endsWith("/confirm")).map(({ body }) => JSON.parse(body));
  }

  propose(changes: Members = {}) {
    const operation: Members = {
      operation_id: `op${++this.#count}`,
      revision: 1,
      state: "proposed",
      summary: "Move order 7 to Saturday, for $5.",
      terms: { fee: 5 },
      expires_at: new Date(this.#now() + 900_000).toISOString(),
      url: "https://elsewhere.example/operation",
      confirmation: null,
      result: null,
      ...changes,
    };
    const url = `${OPERATIONS}/${encodeURIComponent(String(operation.operation_id))}`;
    for (const path of ["", "/confirm", "/cancel"]) {
      const handler = (sent: Sent) => {
        this.requests.push(sent);
        const usual = () => this.#answer(operation, path, sent);
        return this.answers.shift()?.(usual) ?? usual();
      };
      this.#draft.mount(url + path, handler, this.demands);
    }
    this.latest = operation;
    return { ...operation };
  }

  revise(fee: number) {
    const revision = Number(this.latest.revision) + 1;
    return { ...Object.assign(this.latest, { revision, terms: { fee }, summary: `Move it, for $${fee}.` }) };
  }

  /** 4.4: the website does this too. */
  begin(approved_by = "user", operation = this.latest) {
    this.performed++;
    const confirmation = { revision: operation.revision, approved_by, confirmed_at: new Date().toISOString() };
    Object.assign(operation, { state: "in_progress", confirmation, expires_at: undefined });
    if (this.slow === undefined) this.finish("succeeded", RESULT, operation);
  }

  finish(state = "succeeded", result: Members = RESULT, operation = this.latest) {
    return { ...Object.assign(operation, { state, result }) };
  }

  #answer(operation: Members, path: string, sent: Sent) {
    if (sent.method !== (path ? "POST" : "GET")) return new Response(null, { status: 405 });
    if (operation.state === "proposed" && Date.parse(String(operation.expires_at)) < this.#now())
      this.finish("expired", { summary: "Nothing was done." }, operation);
    if (path === "/confirm") {
      const { revision, approved_by } = JSON.parse(sent.body);
      if (revision !== operation.revision) return json({ error: "terms_changed", operation }, 409);
      if (operation.user_approval_required && approved_by !== "user")
        return json({ error: "user_approval_required" }, 403);
      if (operation.state === "proposed") this.begin(approved_by, operation);
    }
    if (path === "/cancel" && (operation.state === "proposed" || (operation.state === "in_progress" && this.canStop)))
      this.finish("cancelled", { summary: "Stopped." }, operation);
    return json(operation, 200, operation.state === "in_progress" && this.slow ? { "retry-after": this.slow } : {});
  }
}

/** Ada, signed in at a Company with Operations v1. */
export async function openOperations(options?: Partial<AgentOptions>, version: Draft = "0.1") {
  const world = openDraft(version, options);
  const operations = new MockOperations(world.draft, world.now);
  const shop = await world.signedIn();
  /** The API's next answer. */
  const offer = (operation: Members) => world.company.answers.push(json({ operation }, 202));
  const call = () => shop.call("change_order", INPUT);
  async function ask(changes: Members = {}) {
    offer(operations.propose(changes));
    return having("needs_approval", await call()).pending;
  }
  const otherProcess = () => world.replica().user("ada").connect(world.company.domain);
  return { ...world, operations, shop, offer, call, ask, otherProcess };
}
