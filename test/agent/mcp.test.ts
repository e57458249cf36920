import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { challenge, dropped, json, type Responder, redirectTo } from "../support/mock-company.ts";
import { answering, MCP_URL, messageOf, openMcpWorld, refused, said, stateful, stateless } from "./mcp-servers.ts";

const DISH = { dish: "gyoza" };
const BY_USER = { approver: "user" } as const;
const IMPATIENT = { limits: { waitSeconds: 0.01 } };

describe.each([
  ["a stateless server", stateless, "2026-07-28"],
  ["a stateful server", stateful, "2025-06-18"],
])("%s", (_, build, version) => {
  async function withTerms(options = {}) {
    const world = openMcpWorld(build, options);
    const shop = await world.signedIn();
    world.mcp.results.push(() => world.terms());
    return { ...world, shop, ...having("needs_approval", await shop.call("order", DISH)) };
  }

  test("lists its tools and answers a read, with a new Session JWT on each request", async () => {
    const { connect, mcp } = openMcpWorld(build);
    const shop = await connect();
    expect(shop.warnings).toEqual([]);
    expect(shop.tools.map(({ name, readOnly }) => [name, readOnly])).toEqual([
      ["dishes", true],
      ["order", false],
    ]);
    expect(await shop.call("dishes")).toEqual({ status: "done", result: ["gyoza"] });
    expect(mcp.sent("tools/call").map(({ headers }) => headers.get("mcp-protocol-version"))).toEqual([version]);
    expect(new Set(mcp.requests.map(({ claims }) => claims.jti)).size).toBe(mcp.requests.length);
    expect(mcp.sent("server/discover")).toHaveLength(1);
  });

  test("is not asked again by later connects", async () => {
    const { connect, mcp } = openMcpWorld(build);
    await connect();
    const sentSoFar = mcp.requests.length;
    expect((await connect("bo")).tools).toHaveLength(2);
    expect(mcp.requests).toHaveLength(sentSoFar);
  });

  test("1.0/7-f gets a token that was requested for its own URL", async () => {
    const { signedIn, company, mcp } = openMcpWorld(build);
    having("done", await (await signedIn()).call("order", DISH));
    expect(company.tokenRequests.map(({ form }) => form.resource).at(-1)).toBe(MCP_URL);
    expect(mcp.sent("tools/call")[0]?.headers.get("authorization")).toBe(`Bearer ${company.tokens().access_token}`);
  });

  test("operations-3/6-a operations-3/6-i gets the same call with the approval, from any process", async () => {
    const { pending, mcp, replica } = await withTerms();
    const later = await replica().user("ada").connect("shop.example", { via: "openapi" });
    expect(await later.approve(pending.id, BY_USER)).toEqual({ status: "done", result: { number: 7 } });
    const approval = { operation_id: "op1", revision: "r1", approver: "user", reference: pending.id };
    expect(mcp.runs).toMatchObject([
      { input: DISH, approval: undefined },
      { input: DISH, approval },
    ]);
  });

  test("operations-3/6-z can give new terms, and decline", async () => {
    const { shop, pending, mcp, terms } = await withTerms();
    mcp.results.push(
      () => terms("r2"),
      () => refused({ error: "approval_declined", reason: "No." }),
    );
    const { id } = having("needs_approval", await shop.approve(pending.id, BY_USER)).pending;
    for (let tries = 0; tries < 2; tries++)
      expect(await shop.approve(id, BY_USER)).toEqual({ status: "declined", reason: "No." });
    expect(mcp.runs).toHaveLength(3);
  });

  test.each<Responder>([
    dropped,
    () => json({}, 503, { "retry-after": "1" }),
    answering({ error: { code: -32603, message: "Oops" } }),
  ])("operations-3/7-f gets the same approval again when the answer does not tell", async (failure) => {
    const { shop, pending, mcp, advance } = await withTerms(IMPATIENT);
    mcp.answers.push(failure);
    having("unknown", await shop.approve(pending.id, BY_USER));
    expect(await shop.call("order", DISH)).toMatchObject({ status: "failed", code: "blocked", blockedBy: pending.id });
    advance(5);
    having("done", await shop.resume(pending.id));
    const [, one, two] = mcp.sent("tools/call").map((sent) => messageOf(sent).params);
    expect(two).toEqual(one);
  });

  test("without Operations gets no write before the User approves, and then one", async () => {
    const { company, signedIn, mcp } = openMcpWorld(build);
    company.poppy.extensions = undefined;
    const shop = await signedIn();
    const { pending } = having("needs_approval", await shop.call("order", DISH));
    expect([pending.source, pending.terms]).toEqual(["request", { tool: "order", url: MCP_URL, input: DISH }]);
    expect(mcp.sent("tools/call")).toEqual([]);
    await Promise.all([shop.approve(pending.id, BY_USER), shop.approve(pending.id, BY_USER)]);
    expect(mcp.runs).toEqual([{ input: DISH, approval: undefined }]);
  });

  test("whose tool throws may have acted, and is not called again", async () => {
    const { connect, mcp } = openMcpWorld(build);
    const shop = await connect();
    mcp.results.push(() => {
      throw new Error("The printer is on fire.");
    });
    const { id } = having("unknown", await shop.call("order", DISH));
    having("unknown", await shop.resume(id));
    expect(mcp.runs).toHaveLength(1);
  });

  test("that wants a sign-in before it lists its tools shows them only to that User", async () => {
    const { connect, signIn, mcp } = openMcpWorld(build);
    mcp.guard = ({ headers }) => (headers.has("authorization") ? undefined : challenge(401, 'Bearer scope="read"'));
    const shop = await connect();
    expect([shop.tools, shop.warnings]).toEqual([[], [expect.stringMatching(/only after sign-in/)]]);
    expect(await shop.call("dishes")).toEqual({ status: "needs_sign_in", scopes: ["read"], signedOut: false });
    await signIn(shop);
    having("done", await shop.call("dishes"));
    const sentSoFar = mcp.requests.length;
    expect([shop.tools.length, (await connect()).tools.length, (await connect("bo")).tools.length]).toEqual([2, 2, 0]);
    expect(mcp.requests).toHaveLength(sentSoFar);

    await signIn(await connect("bo"), ["read", "write"], { user: "bo" });
    await connect("bo");
    expect(mcp.requests.length).toBeGreaterThan(sentSoFar);
  });

  test("that is replaced by one of the other era is still called, once", async () => {
    const { connect, mcp } = openMcpWorld(build);
    const shop = await connect();
    mcp.serve = (build === stateless ? stateful : stateless)(mcp.order);
    having("done", await shop.call("order", DISH));
    expect(mcp.runs).toHaveLength(1);
  });
});

test("an MCP session serves one User, and is ended", async () => {
  const { connect, mcp } = openMcpWorld(stateful);
  for (const user of ["ada", "bo"]) having("done", await (await connect(user)).call("dishes"));
  const sessions = (requests = mcp.requests) => requests.map(({ headers }) => headers.get("mcp-session-id"));
  const used = sessions(mcp.sent("tools/call"));
  expect(new Set(used).size).toBe(2);
  expect(sessions(mcp.requests.filter(({ method }) => method === "DELETE"))).toEqual(expect.arrayContaining(used));
});

test.each<[string, Responder[], string, number]>([
  ["is opened anew", [() => json({}, 404)], "done", 1],
  ["is opened anew only once", [() => json({}, 404), () => json({}, 404)], "failed", 0],
])("an MCP session that the server has ended %s", async (_, answers, status, runs) => {
  const { connect, mcp } = openMcpWorld(stateful);
  mcp.answers.push(...answers);
  expect(await (await connect()).call("order", DISH)).toMatchObject({ status });
  expect(new Set(mcp.sent("tools/call").map(({ headers }) => headers.get("mcp-session-id"))).size).toBe(2);
  expect(mcp.runs).toHaveLength(runs);
});

test("a failure before the call is sent leaves the terms waiting", async () => {
  const { connect, mcp, terms } = openMcpWorld(stateful, IMPATIENT);
  const shop = await connect();
  mcp.results.push(() => terms());
  const { pending } = having("needs_approval", await shop.call("order", DISH));
  mcp.guard = () => json({}, 500);
  having("failed", await shop.approve(pending.id, BY_USER));
  expect(await shop.pendingApprovals()).toEqual([pending]);
});

describe("the answer to a write without an approval", () => {
  const events = (text: string) => () => new Response(text, { headers: { "content-type": "text/event-stream" } });
  const page = {
    error: "confirmation_required",
    confirmation_url: "https://shop.example/c/1",
    expires_at: "2030-01-01T00:00:00Z",
  };
  test.each<[string, Responder, object]>([
    [
      "a refusal with a code",
      answering({ result: { ...said('{"error":"sold_out","error_description":"Gone."}'), isError: true } }),
      { status: "failed", code: "sold_out", message: "Gone." },
    ],
    ["a fault with a code", answering({ result: refused({ error: "server_error" }) }), { status: "unknown" }],
    [
      "a fault that names its operation",
      answering({ result: refused({ operation: "charge" }) }),
      { status: "unknown" },
    ],
    [
      "a 64-bit ID",
      answering({ result: said('{"id":9007199254740993}') }),
      { status: "done", result: { id: "9007199254740993" } },
    ],
    ["invalid params", answering({ error: { code: -32602, message: "No such dish" } }), { status: "failed" }],
    [
      "an invalid output",
      answering({ error: { code: -32602, message: "Output validation error" } }),
      { status: "unknown" },
    ],
    ["a 404 outside any MCP session", () => json({}, 404), { status: "failed" }],
    [
      "a challenge",
      () => challenge(403, 'Bearer error="insufficient_scope", scope="write"'),
      { status: "needs_sign_in", scopes: ["write"] },
    ],
    [
      "a confirmation",
      answering({ result: refused(page) }),
      { status: "needs_confirmation", url: page.confirmation_url },
    ],
    [
      "a request for input",
      answering({ result: { resultType: "input_required", requestState: "s" } }),
      { status: "unknown" },
    ],
    ["a stream that ends early", events("id: 1\ndata:\n\n"), { status: "unknown" }],
    ["the answer to another request", answering({ id: "other", result: said("Done") }), { status: "unknown" }],
    ["no answer", () => new Response(null, { status: 202 }), { status: "unknown" }],
    ["a redirect", () => redirectTo("/mcp2", 307), { status: "failed" }],
    ["a lost connection", dropped, { status: "unknown" }],
    ["plain text", answering({ result: said("Done") }), { status: "done", result: "Done" }],
    [
      "an operation in a result that is no error",
      answering({ result: { structuredContent: { operation: 1 } } }),
      { status: "done" },
    ],
    ["the Session JWT", (sent) => answering({ result: said(sent.jwt) })(sent), { result: "[secret]" }],
  ])("%s", async (_, answer, result) => {
    const { connect, mcp } = openMcpWorld(stateless);
    mcp.answers.push(answer);
    expect(await (await connect()).call("order", DISH)).toMatchObject(result);
    expect(mcp.sent("tools/call")).toHaveLength(1);
  });

  test("input that the SDK refuses blocks nothing", async () => {
    const shop = await openMcpWorld(stateless).connect();
    expect(having("failed", await shop.call("order", {})).message).toMatch(/dish/);
    having("done", await shop.call("order", DISH));
  });
});

describe("a list of tools", () => {
  test("keeps OpenAPI's tool where a name is in both, and via chooses", async () => {
    const { company, agent, mcp } = openMcpWorld(stateless);
    company.description.paths = { "/dishes": { get: { operationId: "dishes" } } };
    company.poppy.apis = [
      { type: "mcp", url: MCP_URL },
      { type: "openapi", url: "https://shop.example/openapi.json" },
    ];
    const connect = (via?: "mcp" | "openapi") => agent.user("ada").connect("shop.example", { via });
    expect([(await connect("openapi")).tools.length, mcp.requests.length]).toEqual([1, 0]);
    const both = await connect();
    expect(both.tools.map(({ name }) => name)).toEqual(["dishes", "order"]);
    expect(await both.call("dishes")).toMatchObject({ result: { ok: true } });
    expect(await (await connect("mcp")).call("dishes")).toMatchObject({ result: ["gyoza"] });
    await expect(connect("soap" as never)).rejects.toMatchObject({ code: "invalid_argument" });
  });

  test.each([stateful, stateless])("that has odd entries and no end gives what it can", async (build) => {
    const { connect, mcp } = openMcpWorld(build);
    const result = {
      tools: [7, { name: "a.b", annotations: { readOnlyHint: "yes" } }, { name: "a_b" }],
      nextCursor: "again",
    };
    mcp.guard = (sent) =>
      messageOf(sent).method === "tools/list" ? (answering({ result })(sent) as Response) : undefined;
    const shop = await connect();
    expect(shop.tools.map(({ name, readOnly }) => [name, readOnly])).toEqual([
      ["a_b", false],
      ["a_b_2", false],
    ]);
    expect([shop.warnings.length, mcp.sent("tools/list").length]).toEqual([1, 2]);
  });

  /** A server that answers `tools/list` with what `page` gives for the cursor. */
  function listing(page: (cursor: string | undefined) => object) {
    const world = openMcpWorld(stateless);
    world.mcp.guard = (sent) => {
      const { method, params } = messageOf(sent);
      const members = method === "tools/list" && page(params.cursor);
      if (!members) return undefined;
      const result = { resultType: "complete", ttlMs: 0, cacheScope: "private", ...members };
      return answering("error" in members ? members : { result })(sent) as Response;
    };
    return world;
  }
  const page = (name: string, nextCursor?: string | null) => ({ tools: name ? [{ name }] : [], nextCursor });
  const invalid = { error: { code: -32602, message: "Invalid cursor" } };

  test.each<[string, object[], string[], number]>([
    ["an empty page", [page("", "1"), page("", "2"), page("a", null)], ["a"], 0],
    ["an empty cursor", [page("a", ""), page("b")], ["a", "b"], 0],
    ["an empty cursor that starts again", [page("a", ""), page("a", "")], ["a"], 0],
    ["an empty cursor that is refused", [page("a", ""), invalid], ["a"], 0],
    ["one cursor for every page", [page("a", "c"), page("b", "c"), page("c")], ["a", "b", "c"], 0],
    ["cursors in a circle", [page("a", "1"), page("b", "2"), page("a", "1")], ["a", "b"], 1],
    ["a later page that is refused", [page("a", "1"), invalid], [], 1],
    ["ever new cursors", Array.from({ length: 100 }, (_, n) => page("a", `${n}`)), ["a"], 1],
  ])("with %s is read as far as it goes", async (_, pages, names, warnings) => {
    const cursors: unknown[] = [];
    const shop = await listing((cursor) => pages[cursors.push(cursor) - 1] ?? invalid).connect();
    expect([shop.tools.map(({ name }) => name), shop.warnings.length]).toEqual([names, warnings]);
    expect(cursors).toEqual([undefined, ...pages.slice(0, -1).map((each) => Object(each).nextCursor)]);
  });

  test.each([
    [0, 60],
    [-1, 60],
    [3_600_000, 3600],
  ])("with a ttlMs of %i is kept for %i s", async (ttlMs, seconds) => {
    const { connect, mcp, advance } = listing(() => ({ ...page("a"), ttlMs }));
    await connect();
    advance(seconds - 10);
    await connect();
    expect(mcp.sent("tools/list")).toHaveLength(1);
    advance(11);
    await connect();
    expect(mcp.sent("tools/list")).toHaveLength(2);
  });

  test("that is private is not shown to the User's next sign-in, which may be to another account", async () => {
    let name = "anyones";
    const { connect, signIn } = listing(() => page(name));
    const shop = await connect();
    for (name of ["first", "second"]) {
      await signIn(shop);
      expect((await connect()).tools).toMatchObject([{ name }]);
      await shop.signOut();
    }
  });

  const header = (name: unknown, type: unknown = "string") => ({ type, "x-mcp-header": name });
  test.each<[string, object, boolean]>([
    ["on nested properties", { a: { properties: { b: header("B", "integer") } }, c: header("C") }, true],
    ["as a name or in an example", { "x-mcp-header": { default: header("") } }, true],
    ["that is empty", { a: header("") }, false],
    ["with a line break", { a: header("A\r\nB") }, false],
    ["twice", { a: header("Region"), b: header("region") }, false],
    ["on a number", { a: header("A", "number") }, false],
    ["on an item", { a: { type: "array", items: header("A") } }, false],
    ["in a choice", { a: { anyOf: [{ properties: { b: header("B") } }] } }, false],
  ])("with an x-mcp-header %s has that tool only if it is valid", async (_, properties, isValid) => {
    const tools = [{ name: "plain" }, { name: "marked", inputSchema: { type: "object", properties } }];
    const shop = await listing(() => ({ tools })).connect();
    expect(shop.tools.map(({ name }) => name)).toEqual(isValid ? ["plain", "marked"] : ["plain"]);
    expect(shop.warnings).toEqual(isValid ? [] : [expect.stringMatching(/marked.*x-mcp-header/)]);
  });

  test("that cannot be had is a warning, and is asked for again after a minute", async () => {
    const { connect, mcp, advance } = openMcpWorld(stateless, IMPATIENT);
    mcp.guard = () => json({}, 500);
    await connect();
    expect([(await connect()).warnings, mcp.requests.length]).toEqual([[expect.stringMatching(/answered 500/)], 1]);
    mcp.guard = () => undefined;
    advance(61);
    expect((await connect()).tools).toHaveLength(2);
  });
});
