import { expect, onTestFinished, test } from "vitest";
import { createStorage } from "../../src/storage/database.ts";
import type { Statement } from "../../src/storage/driver.ts";
import { sqliteDriver } from "../../src/storage/sqlite-driver.ts";
import { DEVICE_GRANT } from "../company/sign-ins.ts";
import { Chat, errorOf, messageOf } from "../conversations/support.ts";
import { startDraftSession } from "../drafts/session-token-agent.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { AgentBrowser } from "../website/support.ts";
import { A, B, openMall } from "./support.ts";

/** Two of the shops. When the test ends, each statement must have named one Company, for each table that it touched. */
async function neighbours(each?: Parameters<typeof openMall>[1]) {
  const driver = sqliteDriver(":memory:");
  const statements: Statement[] = [];
  const noted = <Given extends Statement | readonly Statement[]>(given: Given) => {
    statements.push(...[given].flat());
    return given;
  };
  const storage = createStorage({
    ...driver,
    query: (statement) => driver.query(noted(statement)),
    batch: (batch) => driver.batch(noted(batch)),
  });
  onTestFinished(async () => {
    await driver.close();
    const keyed = statements.filter(({ sql }) => /papaver_/.test(sql) && !/^create |migrations/.test(sql));
    expect(keyed).not.toEqual([]);
    for (const { sql, parameters } of keyed) {
      const tables = sql.match(/\b(from|join|update|into) "?papaver_/g) ?? [];
      expect(sql.match(/company"? = |into "\w+" \([^)]*"company"/g)?.length, sql).toBeGreaterThanOrEqual(tables.length);
      expect(new Set(parameters.filter((value) => /^https:\/\/shop\d+\.example$/.test(String(value)))).size, sql).toBe(
        1,
      );
    }
  });
  const mall = await openMall({ storage }, each);
  return { mall, here: await mall.visit(A), there: await mall.visit(B) };
}

test("each of 1,000 Companies is its own issuer, with its own Session, replay records and counters", async () => {
  const mall = await openMall({ maxCompanies: 100 }, { versions: ["1.0"], mcp: "off", limits: { requestsPerUser: 1 } });
  const user = await mall.visit(A);
  const sessions = new Set();
  for (let index = 0; index < 1000; index++) {
    const origin = `https://shop${index}.example`;
    expect((await (await mall.fetch(`${origin}/.well-known/oauth-authorization-server`)).json()).issuer).toBe(origin);
    // One User, one sid and one jti everywhere, where a second use at one Company is refused.
    const reply = await user.call(`GET ${origin}/poppy/api/whoami`, {
      session: { claims: { aud: origin, jti: "j".repeat(43) } },
    });
    expect(reply.status, reply.text).toBe(200);
    sessions.add(reply.body.session.id);
  }
  expect(sessions.size).toBe(1000);
  const replayed = await user.call("GET /whoami", { session: { claims: { jti: "j".repeat(43) } } });
  expect(errorOf(replayed)).toEqual([400, "invalid_session"]);
  expect((await user.call("GET /whoami")).status).toBe(429);
}, 120_000);

test("Session JWTs, assertions, codes, device codes and tokens are good only where they were made", async () => {
  const { here, there } = await neighbours();
  expect(errorOf(await there.call("GET /menu", { session: { claims: { aud: A } } }))).toEqual([400, "invalid_session"]);
  const code = await here.authorize();
  expect(errorOf(await there.token(code, { claims: { aud: A } }))[1]).toBe("invalid_client");
  expect(errorOf(await there.token(code))).toEqual([400, "invalid_grant"]);
  expect((await here.token(code)).status).toBe(200);

  const { device_code, user_code } = (await here.post("device_authorization_endpoint", { scope: "orders:read" })).body;
  expect(errorOf(await there.token({ grant_type: DEVICE_GRANT, device_code }))).toEqual([400, "invalid_grant"]);
  expect(errorOf(await here.token({ grant_type: DEVICE_GRANT, device_code }))).toEqual([400, "authorization_pending"]);
  const typed = async (origin: string) =>
    (await here.browser.submit(await here.browser.open(`${origin}/poppy/device`), { user_code })).html;
  expect(await typed(B)).not.toContain("See your orders");
  expect(await typed(A)).toContain("See your orders");

  Object.assign(there, { accessToken: here.accessToken, refreshToken: here.refreshToken });
  expect(errorOf(await there.call("GET /orders"))).toEqual([401, "invalid_token"]);
  expect(errorOf(await there.refresh())).toEqual([400, "invalid_grant"]);
  await there.revoke();
  expect([(await here.call("GET /orders")).status, (await here.refresh()).status]).toEqual([200, 200]);
});

test("so are forms' tickets, browsers' cookies and an account's connections", async () => {
  const { mall, here, there } = await neighbours();
  const consent = await here.browser.open(here.authorization().url);
  const ticket = /name="ticket" value="([^"]+)"/.exec(consent.html)?.[1] ?? "";
  expect((await there.browser.submit(await there.browser.open(there.authorization().url), { ticket })).status).toBe(
    403,
  );
  expect((await here.browser.submit(consent, { ticket })).leftFor?.searchParams.has("code")).toBe(true);

  await here.signIn();
  const browser = new AgentBrowser(here);
  await browser.submit(await browser.beginJoin());
  expect((await browser.open(`${A}/visitor`)).html).toContain("alice");
  expect((await browser.open(`${B}/visitor`)).html).not.toContain("alice");

  const other = await mall.companies.get("shop1.example");
  expect(await other?.connectedAgents("alice")).toEqual([]);
  expect(await other?.disconnect("alice", mall.agent.clientId)).toBe(false);
  expect((await here.call("GET /orders")).status).toBe(200);
});

test("so are operations, conversations and cursors", async () => {
  const { mall, here, there } = await neighbours();
  const json = { guests: 2 };
  const headers = approvalOf((await here.call("POST /tables", { json })).body.operation);
  await there.call("POST /tables", { json, headers });
  expect(mall.shop.ledger).toEqual([]);
  expect((await here.call("POST /tables", { json, headers })).status).toBe(200);
  expect(mall.shop.ledger).toHaveLength(1);

  const [chat, other] = [new Chat(here), new Chat(there)];
  const id = await chat.send("Here");
  const { cursor } = await chat.settled();
  expect((await chat.as(there).read()).status).toBe(404);
  expect(await (await mall.companies.get("shop1.example"))?.conversations.read(chat.id)).toBeUndefined();
  other.id = (await other.start({ id, message: messageOf("There") })).body.conversation_id;
  expect(await other.said()).toEqual(["Re: There"]);
  expect(errorOf(await other.read(`?cursor=${cursor}`))).toEqual([400, "invalid_cursor"]);
});

test("in 0.1, so are Session IDs, Session Tokens, Account Tokens and the records of proofs", async () => {
  const { mall } = await neighbours();
  const [here, there] = [await startDraftSession(mall.agent, A), await startDraftSession(mall.agent, B)];
  here.browser.cookies.set("customer", "alice");
  await here.signIn();
  Object.assign(there, { key: here.key, userId: here.userId });
  await there.start();
  const proof = { claims: { jti: "once" } };
  const statuses = [];
  for (const user of [here, there, here]) statuses.push((await user.call("GET /menu", { proof })).status);
  expect(statuses).toEqual([200, 200, 401]);

  expect((await there.renew({ session_id: here.sessionId })).status).toBe(400);
  expect(errorOf(await there.refresh({ refresh_token: here.accountToken }))).toEqual([400, "invalid_grant"]);
  there.sessionToken = here.sessionToken;
  expect(errorOf(await there.call("GET /orders"))).toEqual([401, "invalid_token"]);
  expect((await here.call("GET /orders")).status).toBe(200);
});

test("a Company that names another as its external issuer gets none of its rows", async () => {
  const { mall, here } = await neighbours();
  await here.signIn();
  const chat = new Chat(here);
  await chat.ask("Private");
  mall.add("shop2.example", { signIn: { issuer: A }, auth: {}, versions: ["1.0"], website: undefined });
  const rival = await mall.companies.get("shop2.example");
  expect([await rival?.connectedAgents("alice"), await rival?.conversations.read(chat.id)]).toEqual([[], undefined]);
  expect(await (await mall.companies.get("shop0.example"))?.conversations.read(chat.id)).toBeDefined();
});
