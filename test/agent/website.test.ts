import type { BrowserPage, BrowserResponse, JoinOptions } from "papaver/agent";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { having } from "../support/app.ts";
import {
  challenge,
  dropped,
  json,
  openWorld,
  type Responder,
  refusal,
  type Sent,
  tokensOf,
} from "../support/mock-company.ts";

const JOIN = "https://shop.example/poppy/browser";
const OPERATIONS = "https://shop.example/poppy/operations";
const FORM = "https://shop.example/orders/o1";
const SCOPE = "poppy:browser-sign-in";
const USER = { approver: "user" } as const;

const noContent = () => new Response(null, { status: 204 });
const lacksScope = () => challenge(403, `Bearer error="insufficient_scope", scope="${SCOPE}"`);

/** Stands in for a browser at a join page. Chromium runs the scripts themselves, in test/browser. */
class FakePage implements BrowserPage {
  readonly visited: string[] = [];
  readonly submitted: string[] = [];
  /** The statuses of the next submissions, which are then 303. */
  readonly statuses: number[] = [];
  readonly #listeners = new Set<(response: BrowserResponse) => void>();
  spoiled: { status?: number; answeredBy?: string; page?: string; action?: string } = {};
  #loads = 0;

  async goto(url: string) {
    this.visited.push(url);
    if (url === JOIN) this.#loads++;
    return this.receive(this.spoiled.answeredBy ?? url, this.spoiled.status ?? 200, {}, "GET");
  }

  async evaluate(expression: string) {
    const code = `secret-code-${this.#loads}`;
    if (!expression.includes("submit")) return { page: JOIN, action: JOIN, method: "post", code, ...this.spoiled };
    this.submitted.push(code);
    this.receive(JOIN, this.statuses.shift() ?? 303);
    return undefined;
  }

  async waitForNavigation() {}

  on(_: "response", listener: (response: BrowserResponse) => void) {
    this.#listeners.add(listener);
  }

  off(_: "response", listener: (response: BrowserResponse) => void) {
    this.#listeners.delete(listener);
  }

  receive(url: string, status: number, headers: Record<string, string> = {}, method = "POST") {
    const response = {
      url: () => url,
      status: () => status,
      headers: () => headers,
      request: () => ({ method: () => method }),
    };
    for (const listener of this.#listeners) listener(response);
    return response;
  }
}

async function atWebsite({ signedIn = true, web = { browser_session_endpoint: JOIN } as object } = {}) {
  const world = openWorld({ limits: { waitSeconds: 2 } });
  const { company } = world;
  const authorized: Sent[] = [];
  const answers: (Response | Responder)[] = [];
  company.poppy.web = web;
  company.poppy.extensions = { operations: [{ version: "3", endpoint: OPERATIONS }] };
  company.routes.set(`${JOIN}/authorize`, (sent) => {
    authorized.push(sent);
    const answer = answers.shift() ?? noContent();
    return typeof answer === "function" ? answer(sent) : answer;
  });
  const connection = await (signedIn ? world.signedIn() : world.connect());
  const page = new FakePage();
  const codes = () => authorized.map(({ body }) => JSON.parse(body).code);
  return { ...world, connection, page, authorized, answers, codes };
}

describe("joining", () => {
  test.each([
    [true, "Bearer access-token-1"],
    [false, null],
  ])("authorizes the page's code and submits it, signed in: %s (1.0/6-a)", async (signedIn, token) => {
    const { connection, page, authorized, codes, company } = await atWebsite({ signedIn });
    expect(connection.company.browsing).toBe("join");
    expect(await connection.join(page)).toMatchObject({ status: "joined", signedIn });
    expect([codes(), page.submitted, tokensOf(authorized)]).toEqual([["secret-code-1"], ["secret-code-1"], [token]]);
    await connection.call("menu");
    expect(authorized[0]?.claims.sid).toBe(company.calls[0]?.claims.sid);
  });

  test("authorizes with the default token, whatever metadata the endpoint's host has", async () => {
    const { connection, page, authorized, company } = await atWebsite();
    const metadata = "https://shop.example/.well-known/oauth-protected-resource/poppy/browser";
    company.routes.set(metadata, () => json({ resource: JOIN }));
    await connection.join(page);
    expect(tokensOf(authorized)).toEqual(["Bearer access-token-1"]);
  });

  test("chooses the version again after version_unsupported (1.0/3.4-p)", async () => {
    const { connection, page, answers, company } = await atWebsite();
    company.poppy.protocol_version = "1.1";
    answers.push(refusal("version_unsupported"));
    expect(await connection.join(page)).toMatchObject({ status: "joined" });
  });

  test("leaves the account out when told to", async () => {
    const { connection, page, authorized } = await atWebsite();
    expect(await connection.join(page, { signedIn: false })).toMatchObject({ signedIn: false });
    expect(tokensOf(authorized)).toEqual([null]);
  });

  test("sends the same code without a token after insufficient_scope (1.0/6-s)", async () => {
    const { connection, page, authorized, answers, codes } = await atWebsite();
    answers.push(lacksScope());
    expect(await connection.join(page)).toMatchObject({ status: "joined", signedIn: false });
    expect(codes()).toEqual(["secret-code-1", "secret-code-1"]);
    expect(tokensOf(authorized)).toEqual(["Bearer access-token-1", null]);
  });

  test("asks for the scope instead if it must be signed in, and then starts again (1.0/6-s)", async () => {
    const { connection, page, answers, signIn } = await atWebsite();
    answers.push(lacksScope());
    const scopes = ["read", "write", SCOPE];
    expect(await connection.join(page, { signedIn: true })).toEqual({
      status: "needs_sign_in",
      scopes,
      signedOut: false,
    });
    await signIn(connection, scopes);
    expect(await connection.join(page, { signedIn: true })).toMatchObject({ signedIn: true });
    expect(page.submitted).toEqual(["secret-code-2"]);
  });

  test("opens nothing if it must be signed in and is not", async () => {
    const { connection, page } = await atWebsite({ signedIn: false });
    expect(await connection.join(page, { signedIn: true })).toMatchObject({ status: "needs_sign_in", scopes: [SCOPE] });
    expect(page.visited).toEqual([]);
  });

  test("the scope is not requested where no endpoint is listed (1.0/6-u)", async () => {
    const { connection } = await atWebsite({ web: {} });
    await expect(connection.signIn({ scopes: [SCOPE] })).rejects.toMatchObject({ code: "invalid_argument" });
  });

  test("a granted scope is not requested again once the endpoint is gone (1.0/6-u)", async () => {
    const { connection, signIn, company, advance, connect } = await atWebsite();
    await signIn(connection, [SCOPE]);
    company.poppy.web = {};
    advance(600);
    expect((await (await connect()).signIn({ scopes: ["read"] })).scopes).toEqual(["read", "write"]);
  });

  test.each<[string, FakePage["spoiled"]]>([
    ["a page that the endpoint redirected to", { answeredBy: "https://shop.example/reviews" }],
    ["a page that the browser has moved on to", { page: "https://other.example/poppy/browser" }],
    ["a form that posts elsewhere", { action: "https://other.example/poppy/browser" }],
    ["an error page", { status: 404 }],
  ])("takes no code from %s (1.0/6-v, 1.0/6-w)", async (_, spoiled) => {
    const { connection, page, authorized } = await atWebsite();
    page.spoiled = spoiled;
    expect(await connection.join(page)).toMatchObject({ status: "failed", code: "invalid_response" });
    expect(authorized).toEqual([]);
  });

  test("starts again at step 1 after an error in step 3 (1.0/6-ab)", async () => {
    const { connection, page, codes } = await atWebsite();
    page.statuses.push(400);
    expect(await connection.join(page)).toMatchObject({ status: "joined" });
    expect(codes()).toEqual(["secret-code-1", "secret-code-2"]);
  });

  test("gives up after three tries", async () => {
    const { connection, page } = await atWebsite();
    page.statuses.push(400, 400, 400);
    expect(await connection.join(page)).toMatchObject({ status: "failed", code: "join_failed" });
    expect(page.submitted).toHaveLength(3);
  });

  test.each([() => refusal("invalid_request"), dropped])(
    "gets a new code if one is expired or spent, case %#",
    async (answer) => {
      const { connection, page, answers } = await atWebsite();
      answers.push(answer);
      expect(await connection.join(page)).toMatchObject({ status: "joined" });
      expect(page.submitted).toEqual(["secret-code-2"]);
    },
  );

  test("goes through steps 2 and 3 without any time passing (1.0/6-o)", async () => {
    const { connection, page } = await atWebsite();
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    await connection.join(page);
    expect(page.submitted).toEqual(["secret-code-1"]);
  });

  test("shows the code in no result or trace, and leaves it in no tab (1.0/6-x)", async () => {
    const { connection, page, answers, events } = await atWebsite();
    answers.push(refusal("secret-code-1", { error_description: "secret-code-1 is wrong" }));
    const refused = await connection.join(page);
    expect([refused.status, page.visited.at(-1)]).toEqual(["failed", "about:blank"]);
    expect(JSON.stringify([refused, await connection.join(page), events])).not.toContain("secret-code");
  });

  test.each([
    [{ disabled: true, browser_session_endpoint: JOIN }, { status: "disabled" }, "disabled"],
    [{}, { status: "not_offered" }, "ordinary"],
    [{ browser_session_endpoint: "file:///join.html" }, { code: "url_refused" }, "join"],
  ])("opens nothing where web is %j (1.0/6-b)", async (web, result, browsing) => {
    const { connection, page } = await atWebsite({ web });
    expect(await connection.join(page)).toMatchObject(result);
    expect([page.visited, connection.company.browsing]).toEqual([[], browsing]);
  });

  test("reports a browser that cannot load the page", async () => {
    const { connection, page } = await atWebsite();
    page.goto = () => Promise.reject(new Error("Target closed"));
    expect(await connection.join(page)).toMatchObject({ status: "failed", code: "browser_failed" });
  });
});

/** A joined browser, and an endpoint where each reference has the state that a test gives it. */
async function joined(options?: JoinOptions) {
  const world = await atWebsite();
  const { connection, page, company, authorized, terms } = world;
  const result = await connection.join(page, options);
  if (result.status !== "joined") throw new Error(result.status);
  const states = new Map<string, string | Responder>();
  const asked: Sent[] = [];
  company.routes.set(OPERATIONS, (sent) => {
    asked.push(sent);
    const { ref } = JSON.parse(sent.body);
    const [operation_id, revision] = ref.split(".");
    const state = states.get(ref);
    if (typeof state === "function") return state(sent);
    if (state) return json({ operation_id, status: state });
    if (!sent.headers.has("poppy-approval")) return terms(revision, { operation_id });
    states.set(ref, "approved");
    return noContent();
  });
  const { browser } = result;
  const refer = (ref: string, { sid = authorized[0]?.claims.sid, url = FORM } = {}) =>
    page.receive(url, 403, { "poppy-operation": `sid="${sid}", ref="${ref}"` });
  async function pendingFor(ref: string) {
    refer(ref);
    const checked = await browser.check();
    if (checked.status !== "needs_approval") throw new Error(checked.status);
    return checked.pending;
  }
  /** The ID of `op1.r1`, whose approval is recorded. */
  async function recorded(approver: "user" | "agent" = "user") {
    const { id } = await pendingFor("op1.r1");
    having("unknown", await connection.approve(id, { approver }));
    return id;
  }
  const approvals = () => asked.filter(({ headers }) => headers.has("poppy-approval"));
  return { ...world, browser, states, asked, refer, pendingFor, recorded, approvals };
}

describe("a website operation", () => {
  test("is stored like any other, once, with what the browser did", async () => {
    const { browser, refer, pendingFor, connect, asked } = await joined();
    refer("op1.r1", { url: `${FORM}?csrf=secret` });
    const first = await browser.check();
    const pending = await pendingFor("op1.r1");
    expect(first).toEqual({ status: "needs_approval", pending });
    expect(pending).toMatchObject({ tool: "(website)", input: { method: "POST", url: FORM }, terms: { fee: "r1" } });
    expect(await (await connect()).pendingApprovals()).toEqual([pending]);
    expect(tokensOf(asked)).toContain("Bearer access-token-1");
    expect(await browser.check()).toEqual({ status: "none" });
  });

  test("is taken only from a valid header that names the joined Session (operations-3/4-f)", async () => {
    const { browser, refer, page, asked, authorized } = await joined();
    refer("op1.r1", { sid: "sid_of_someone_else" });
    refer("op1/r1");
    refer("x".repeat(2049));
    page.receive(FORM, 403, { "poppy-operation": `sid="${authorized[0]?.claims.sid}", ref=unquoted` });
    page.receive(FORM, 403, { "poppy-operation": "((" });
    expect(await browser.check()).toEqual({ status: "none" });
    expect(asked).toEqual([]);
  });

  test("is fetched from the Company's endpoint, wherever the header came from (operations-3/4-g)", async () => {
    const { browser, refer, sent } = await joined();
    refer("op1.r1", { url: "https://other.example/poppy/operations" });
    expect(await browser.check()).toMatchObject({ status: "needs_approval" });
    expect(sent.filter(({ body }) => body.includes("op1.r1")).map(({ url }) => url.href)).toEqual([OPERATIONS]);
  });

  test("is not noticed after close", async () => {
    const { browser, refer } = await joined();
    browser.close();
    refer("op1.r1");
    expect(await browser.check()).toEqual({ status: "none" });
  });

  test("with a stale reference needs the browser's request again (operations-3/4-i)", async () => {
    const { browser, refer, states, pendingFor } = await joined();
    states.set("op1.r1", () => refusal("invalid_request"));
    refer("op1.r1");
    expect(await browser.check()).toEqual({ status: "needs_repeat" });
    expect((await pendingFor("op1.r2")).terms).toEqual({ fee: "r2" });
  });

  test("is approved at the endpoint, and done only once that says performed (operations-3/6-m)", async () => {
    const { connection, pendingFor, states, approvals, page } = await joined();
    const { id } = await pendingFor("op1.r1");
    expect(having("unknown", await connection.approve(id, USER)).message).toContain("repeat its request");
    having("unknown", await connection.resume(id));
    expect(approvals().map(({ body }) => body)).toEqual(['{"ref":"op1.r1"}']);
    expect(approvals()[0]?.headers.get("poppy-approval")).toContain(
      'operation_id="op1", revision="r1", approver="user"',
    );
    expect(page.visited).toEqual([JOIN]);
    states.set("op1.r1", "performed");
    having("done", await connection.resume(id));
    expect(await connection.ledger()).toMatchObject([{ id, decision: "approved", outcome: "done" }]);
  });

  test("from a signed-out join is fetched and approved without a token", async () => {
    const { recorded, asked } = await joined({ signedIn: false });
    await recorded();
    expect(new Set(tokensOf(asked))).toEqual(new Set([null]));
  });

  test("is found without the token if the browser has signed out on the website", async () => {
    const { states, terms, pendingFor } = await joined();
    states.set("op1.r1", ({ headers }) => (headers.has("authorization") ? refusal("invalid_request") : terms()));
    expect((await pendingFor("op1.r1")).terms).toEqual({ fee: "r1" });
  });

  test("sends nothing once rejected", async () => {
    const { connection, pendingFor, approvals } = await joined();
    const { id } = await pendingFor("op1.r1");
    expect(await connection.reject(id)).toBe(true);
    having("failed", await connection.approve(id, USER));
    expect(approvals()).toEqual([]);
  });

  test("can be declined", async () => {
    const { connection, pendingFor, states, terms } = await joined();
    const { id } = await pendingFor("op1.r1");
    const declined = json({ error: "approval_declined", operation_id: "op1", revision: "r1", reason: "No." }, 403);
    states.set("op1.r1", ({ headers }) => (headers.has("poppy-approval") ? declined : terms()));
    expect(await connection.approve(id, USER)).toEqual({ status: "declined", reason: "No." });
  });

  test("that has expired gets no approval", async () => {
    const { connection, pendingFor, states, advance, approvals } = await joined();
    const { id } = await pendingFor("op1.r1");
    advance(1000);
    states.set("op1.r1", () => refusal("invalid_request"));
    expect(await connection.approve(id, USER)).toMatchObject({ status: "failed", code: "stale_reference" });
    expect([approvals(), await connection.unknownCalls()]).toEqual([[], []]);
  });

  test("that has expired under another sign-in is never shown as a request to the endpoint", async () => {
    const { connection, pendingFor, states, advance, signIn, approvals } = await joined();
    const { id } = await pendingFor("op1.r1");
    advance(1000);
    await connection.signOut();
    await signIn(connection);
    states.set("op1.r1", () => refusal("invalid_request"));
    expect(await connection.approve(id, USER)).toMatchObject({ status: "failed", code: "stale_reference" });
    expect([approvals(), await connection.pendingApprovals()]).toEqual([[], []]);
  });

  test.each<[string, Responder]>([
    ["has forgotten it", () => refusal("invalid_request")],
    ["speaks of another operation", () => json({ operation_id: "op2", status: "performed" })],
    ["gives no status", () => json({ ok: true })],
  ])("stays unknown if the endpoint %s", async (_, state) => {
    const { connection, recorded, states } = await joined();
    const id = await recorded();
    states.set("op1.r1", state);
    having("unknown", await connection.resume(id));
  });
});

describe("a new reference after an approval", () => {
  test("is dropped if the first was performed (operations-3/7-h)", async () => {
    const { connection, browser, recorded, states, refer } = await joined();
    const id = await recorded();
    states.set("op1.r1", "performed");
    refer("op2.r1");
    expect(await browser.check()).toMatchObject({ status: "already_done", earlier: { id } });
    expect([await browser.check(), await connection.pendingApprovals()]).toEqual([{ status: "none" }, []]);
  });

  test("is dropped even if the first was resumed before the check (operations-3/7-h)", async () => {
    const { connection, browser, recorded, states, refer } = await joined();
    const id = await recorded();
    states.set("op1.r1", "performed");
    refer("op2.r1");
    having("done", await connection.resume(id));
    expect(await browser.check()).toMatchObject({ status: "already_done" });
  });

  test("waits while the first is performing (operations-3/7-h)", async () => {
    const { connection, browser, recorded, states, refer } = await joined();
    const id = await recorded();
    states.set("op1.r1", "performing");
    refer("op2.r1");
    expect(await browser.check()).toMatchObject({ status: "unknown", id });
    expect(await connection.pendingApprovals()).toEqual([]);
    const statuses = ["performing", "performing", "performed"];
    states.set("op1.r1", () => json({ operation_id: "op1", status: statuses.shift() }));
    expect(await browser.check()).toMatchObject({ status: "already_done" });
  });

  test("is a new action once the first is known to be done", async () => {
    const { connection, recorded, states, pendingFor } = await joined();
    const id = await recorded();
    states.set("op1.r1", "performed");
    await connection.resume(id);
    expect((await pendingFor("op2.r1")).id).not.toBe(id);
  });

  test.each(["op1.r2", "op2.r2"])(
    "%s needs the User if an agent approval went unused (operations-3/5-h)",
    async (ref) => {
      const { connection, browser, recorded, refer, approvals } = await joined();
      const id = await recorded("agent");
      refer(ref);
      expect(await browser.check()).toMatchObject({ pending: { terms: { fee: "r2" } }, previous: { id } });
      const [{ id: next } = { id: "" }] = await connection.pendingApprovals();
      having("needs_approval", await connection.approve(next, { approver: "agent" }));
      expect(approvals()).toHaveLength(1);
      await connection.approve(next, USER);
      expect(approvals()).toHaveLength(2);
    },
  );

  test("for another page waits until the first has ended", async () => {
    const { connection, browser, recorded, refer } = await joined();
    const id = await recorded();
    refer("op2.r1", { url: "https://shop.example/tables" });
    expect(await browser.check()).toMatchObject({ status: "unknown", id });
    await connection.settle(id, "never");
    expect(await browser.check()).toMatchObject({ status: "needs_approval" });
  });
});
