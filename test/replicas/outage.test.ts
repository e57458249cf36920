import { postgres } from "papaver/postgres";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { PUBLIC } from "../company/expectations.ts";
import { errorOf, eventually, listen, messageOf, messagesOf } from "../conversations/support.ts";
import { WEBSITE } from "../drafts/company-v01-support.ts";
import { startDraftSession } from "../drafts/session-token-agent.ts";
import { describeWithPostgres } from "../support/postgres.ts";
import { approvalOf, replyOf } from "../support/raw-agent.ts";
import { AgentBrowser } from "../website/support.ts";
import { openFleet, untilHearing, usePostgres } from "./fleet.ts";
import { startProxy } from "./proxy.ts";

const BILLING = "https://billing.shop.example/v1";
const SECRET = "a secret for introspection, long enough";
const API = { type: "openapi", url: `${BILLING}/openapi.json`, description: "Bills", server: BILLING } as const;
const OPTIONS = { ...WEBSITE, apis: [{ ...API, ownTokens: true, introspectionSecret: SECRET }] };
const MOVE = { json: { slot_id: "monday" } };

type Fleet = Awaited<ReturnType<typeof openFleet>>;

/** A request of every kind, each of which is answered with a 2xx while the database is there. */
async function everyRoute({ shop, agent, user, chat }: Fleet) {
  await user.signIn();
  await chat.ask("Hello");
  const browser = new AgentBrowser(user);
  await browser.submit(await browser.beginJoin());
  const cookie = [...browser.cookies].map((pair) => pair.join("=")).join("; ");
  const [other, leaving] = [await agent.visit(shop.origin), await agent.visit(shop.origin)];
  for (const each of [other, leaving]) await each.signIn();
  const { access_token: token } = (await other.refresh({ resource: BILLING })).body;
  const code = await leaving.authorize();
  const signedOut = await agent.visit(shop.origin);
  const draft = await startDraftSession(agent, shop.origin);
  const { issuer } = user.company;
  const page = (method = "GET") => new Request(shop.origin, { method, headers: { cookie, origin: shop.origin } });
  const answerOf = (result: object) => replyOf(Object(result).response ?? new Response());
  const mcp = {
    headers: { accept: "application/json, text/event-stream", "mcp-protocol-version": "2025-06-18" },
    json: { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "menu" } },
  };
  const introspection = { method: "POST", body: new URLSearchParams({ token, client_secret: SECRET }) };
  return {
    api: () => user.call("GET /orders"),
    mcp: () => signedOut.call(`POST ${PUBLIC.origin}/poppy/mcp`, mcp),
    code: () => leaving.post("token_endpoint", code),
    refresh: () => other.refresh(),
    revocation: () => leaving.revoke(),
    introspection: () => user.send([issuer.introspection_endpoint, introspection]),
    consent: () => user.browser.open(user.authorization().url),
    agents: () => user.browser.open(`${shop.origin}/poppy/agents`),
    message: () => chat.post("messages", { message: messageOf("More") }),
    read: () => chat.read("?wait=1"),
    verify: async () => answerOf(await shop.company.verify(new Request(...(await user.prepare("GET /mine"))))),
    join: () => new AgentBrowser(user).open(browser.endpoint),
    identify: async () => answerOf(await shop.company.website.identify(page())),
    act: async () => answerOf(await shop.company.website.act(page("POST"), "leave_note", { text: "Hi" })),
    draftApi: () => draft.call("GET /menu"),
    draftToken: () => draft.renew(),
  };
}

/** Every route is refused between `begin` and `end`, and served afterwards. A stream lasts through it. */
async function expectOutage(fleet: Fleet, begin: () => unknown, end: () => unknown) {
  const routes = Object.entries(await everyRoute(fleet));
  const stream = await listen(fleet.chat);
  await stream.until("working false");
  await begin();
  try {
    const replies = routes.map(async ([name, ask]) => {
      const { status, headers } = await ask();
      return [name, status, headers.get("retry-after")];
    });
    expect(await Promise.all(replies)).toEqual(routes.map(([name]) => [name, 503, "2"]));
  } finally {
    await end();
  }
  expect(fleet.shop.ledger).toEqual([]);
  for (const [name, ask] of routes) await eventually(async () => expect((await ask()).status, name).toBeLessThan(300));
  await eventually(() => expect(stream.outline()).toContain("Re: More"));
  expect(new Set(fleet.shop.takeFaults().map((fault) => Object(fault).code))).toEqual(new Set(["storage_unavailable"]));
}

test.for([0, -1, Number.NaN, "5", 3601])("a timeout of %j is refused", (timeout) => {
  expect(() => postgres("postgres://unused", { timeoutSeconds: timeout as number })).toThrow("timeoutSeconds must be");
});

describeWithPostgres("an outage", () => {
  const database = usePostgres();

  test("a stopped server gives 503 on every route, and service resumes by itself", async () => {
    const fleet = await openFleet(database.url, OPTIONS);
    await expectOutage(fleet, database.server.interrupt, database.server.resume);
  });

  test("so does one that hangs, with a pool that has no limit on a query", async () => {
    const proxy = await startProxy(database.url);
    const pool = new pg.Pool({ connectionString: proxy.url, connectionTimeoutMillis: 1500 }).on("error", () => {});
    onTestFinished(() => pool.end());
    const fleet = await openFleet(pool, { ...OPTIONS, timeoutSeconds: 1 });
    const hang = (hangs: boolean) => () => Object.assign(proxy, { hangs });
    await expectOutage(fleet, hang(true), hang(false));
  });

  test.for([
    ["claim", /update .*papaver_operations.*running/s, 0],
    ["outcome", /update .*papaver_operations.*settled/s, 1],
  ] as const)("an operation whose %s was committed unheard is not reported as not performed", async ([, sql, runs]) => {
    const proxy = await startProxy(database.url);
    const { user, shop } = await openFleet(proxy.url);
    await user.signIn();
    const headers = approvalOf((await user.call("PATCH /orders/o1", MOVE)).body.operation);
    const approve = () => user.call("PATCH /orders/o1", { ...MOVE, headers });
    proxy.losesAnswerTo = sql;
    expect(errorOf(await approve())).toEqual([503, runs ? "outcome_unknown" : "temporarily_unavailable"]);
    expect(errorOf(await approve())).toEqual(runs ? [200, undefined] : [503, "outcome_unknown"]);
    expect(shop.ledger).toHaveLength(runs);
    expect(shop.takeFaults()).toMatchObject([{ code: "storage_unavailable" }]);
  });

  test("a replica that is cut off with a conversation locked lets the others go on, and leaves nothing", async () => {
    const proxy = await startProxy(database.url);
    const { chat, shop, pin } = await openFleet(proxy.url, { timeoutSeconds: 1 });
    await chat.ask("Hello");
    pin(0);
    proxy.cutsOffAfter = /insert into .*papaver_events/;
    expect(errorOf(await chat.post("messages", { message: messageOf("Lost") }))).toEqual([
      503,
      "temporarily_unavailable",
    ]);
    expect(proxy.cutsOffAfter).toBeUndefined();
    pin(1);
    const body = { id: "one-and-the-same", message: messageOf("More") };
    await eventually(async () => expect((await chat.post("messages", body)).status).toBe(202));
    expect(messagesOf(await chat.settled()).map(({ text }) => text)).toEqual([
      "Hello",
      "Re: Hello",
      "More",
      "Re: More",
    ]);
    expect(new Set(shop.takeFaults().map((fault) => Object(fault).code))).toEqual(new Set(["storage_unavailable"]));
  });

  test("a message that was committed unheard reaches readers, and its retry adds nothing", async () => {
    const proxy = await startProxy(database.url);
    const { chat, shop, pin, storages } = await openFleet(proxy.url);
    await chat.ask("Hello");
    pin(0);
    const stream = await listen(chat);
    await untilHearing(storages[0]);
    pin(1);
    const body = { id: "one-and-the-same", message: messageOf("More") };
    proxy.losesAnswerTo = /insert into .*papaver_events/;
    expect(errorOf(await chat.post("messages", body))).toEqual([503, "temporarily_unavailable"]);
    await eventually(() => expect(stream.outline()).toContain("More"));
    expect((await chat.post("messages", body)).status).toBe(202);
    expect(messagesOf(await chat.settled()).map(({ text }) => text)).toEqual([
      "Hello",
      "Re: Hello",
      "More",
      "Re: More",
    ]);
    expect(shop.takeFaults()).toMatchObject([{ code: "storage_unavailable" }]);
  });
});
