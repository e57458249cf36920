import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { networkOf } from "../../src/net/addresses.ts";
import { expectError, times } from "../company/expectations.ts";
import { Chat, eventually, messageOf } from "../conversations/support.ts";
import { makeKey, RawUser, random } from "../support/raw-agent.ts";
import { serve } from "../support/server.ts";
import { flood, startCapped } from "./support.ts";

vi.setConfig({ testTimeout: 120_000 });
const product = await startCapped();
const honest = await product.visit();
const from = (address: string) => ({ "x-forwarded-for": address });
const DAY = 86_400;

let aliveBefore = 0;
beforeEach(async () => {
  aliveBefore = (await product.command("memory")).alive;
});

afterEach(async () => {
  honest.sid = random();
  expect((await honest.call("GET /menu")).status, "an honest User, in a new Session").toBe(200);
  expect((await product.command("memory")).alive - aliveBefore, "MiB that the flood left").toBeLessThan(25);
  await product.jump(91 * DAY);
  await product.command("maintain");
  expect(await product.command("rows"), "what a sweep left").toEqual({});
});

test("a User has 600 requests a minute, and so as many Sessions", async () => {
  const user = await product.visit();
  const call = () => user.call("GET /menu", { session: { claims: { sid: random() } } });
  expect(await flood(600, call)).toEqual({ 200: 600 });
  expectError(await call(), 429, "rate_limited", "limit requestsPerUser");
  const rows = await product.command("rows");
  expect(await flood(50, call)).toEqual({ "429 requestsPerUser": 50 });
  expect([rows.sessions, await product.command("rows")]).toEqual([600, rows]);
  await product.jump(59);
  expect((await call()).status).toBe(429);
  await product.jump(1);
  expect((await call()).status).toBe(200);
});

test("an Agent has 60,000 requests a minute, whatever Users it makes up", async () => {
  const user = await product.visit();
  const call = () => user.call("GET /menu", { session: { claims: { sub: random() } } });
  await call();
  await product.command("spend", ["requestsPerClient", user.agent.clientId], 59_949);
  expect(await flood(50, call)).toEqual({ 200: 50 });
  expect(await flood(20, call)).toEqual({ "429 requestsPerClient": 20 });
});

test("an address guesses ten device codes a minute", async () => {
  const user = await product.visit();
  const { body } = await user.post("device_authorization_endpoint", { scope: "orders:read" });
  const guess = (n: number) => user.send([`${body.verification_uri}?user_code=AAAA-${1000 + n}`, {}]);
  const statuses = (await times(30, guess)).map(({ status }) => status).sort();
  expect(statuses).toEqual([...Array(10).fill(400), ...Array(20).fill(429)]);
});

test("an address starts 3,000 Sessions a minute, whatever Users, Agents and delegations it makes up", async () => {
  const users = await times(4, () => product.visit());
  const address = product.newAddress();
  const headers = from(address);
  const start = (n = 0) =>
    (users[n % 4] as RawUser).call("GET /menu", { headers, session: { claims: { sub: random() } } });
  const [known, customer] = [await product.visit(), await product.visit()];
  await known.call("GET /menu", { headers });
  await product.command("spend", ["newSessions", `${networkOf(address)}`], 2700);
  expect(await flood(299, start)).toEqual({ 200: 299 });
  const refused = await start();
  expectError(refused, 429, "rate_limited", "limit newSessions");
  expect(refused.headers.get("retry-after")).toBe("60");
  expect(await flood(50, start)).toEqual({ "429 newSessions": 50 });
  expect((await product.command("rows")).sessions).toBe(301);
  expect(await product.command("takeFaults")).toEqual([expect.stringContaining("limits.newSessions")]);

  expect((await known.call("GET /menu", { headers })).status, "a Session that goes on").toBe(200);
  await customer.signIn();
  expect((await customer.call("GET /menu", { headers })).status, "one that starts signed in").toBe(200);
  await product.jump(60);
  expect((await start()).status, "one that has waited as it was told").toBe(200);
});

test("an address has 300 new client IDs fetched a minute", async () => {
  const user = await product.visit();
  const call = (n: number) => user.call("GET /menu", { session: { claims: { iss: `${user.agent.origin}/${n}` } } });
  expect(await flood(300, call)).toEqual({ 400: 300 });
  expect(await flood(50, (n) => call(300 + n))).toEqual({ "429 unverifiedRequests": 50 });
  expect(user.agent.served).toHaveLength(300);
  expect(await product.command("rows")).toEqual({ counters: 2 });
});

test("new key IDs have the key set fetched again once in 30 s", async () => {
  const user = await product.visit();
  const call = () =>
    user.call("GET /menu", { headers: from(product.newAddress()), delegation: { header: { kid: random() } } });
  const fetches = () => user.agent.served.filter((path) => path === "/jwks.json").length;
  expect(await flood(200, call)).toEqual({ 400: 200 });
  expect(fetches()).toBe(2);
  await product.jump(30);
  await flood(50, call);
  expect(fetches()).toBe(3);
  expect((await user.call("GET /menu")).status).toBe(200);
});

test("large documents of many Agents at many addresses do not pile up", async () => {
  const user = await product.visit();
  const { agent } = user;
  // Under 100 KB as text, and many times that once parsed.
  const junk = Array(12_000).fill({});
  const keys = JSON.stringify({
    keys: [{ ...agent.jwks.keys[0], junk }, { kty: "RSA", n: junk }, ...junk.slice(4000)],
  });
  const call = (n: number) => {
    const [iss, jwks_uri] = [`${agent.origin}/${n}`, `${agent.origin}/${n}/keys`];
    const redirect_uris = [`${agent.origin}/${"a".repeat(99_000)}`];
    agent.routes.set(`/${n}`, () => Response.json({ client_id: iss, jwks_uri, redirect_uris }));
    agent.routes.set(`/${n}/keys`, () => new Response(keys));
    const claims = { claims: { iss } };
    return user.call("GET /menu", { headers: from(product.newAddress()), session: claims, delegation: claims });
  };
  expect(await flood(100, call)).toEqual({ 200: 100 });
});

test("at most 500 unknown documents are fetched at once, and a known Agent's are still renewed", async () => {
  const [user, known] = [await product.visit(), await product.visit()];
  await known.call("GET /menu");
  await product.jump(600);
  let fetches = 0;
  const released = Promise.withResolvers<void>();
  const slow = await serve("slow", async () => {
    fetches++;
    await released.promise;
    return new Response(null, { status: 404 });
  });
  const prepare = (n: number) =>
    user.prepare("GET /menu", {
      headers: from(product.newAddress()),
      session: { claims: { iss: `${slow.origin}/${n}` } },
    });
  const requests = await times(500, prepare);
  await product.command("holdTime", true);
  const waiting = Promise.all(requests.map((request) => user.send(request)));
  try {
    await expect.poll(() => fetches, { timeout: 60_000 }).toBe(500);
    expectError(await user.send(await prepare(500)), 429, "rate_limited", "limit metadataFetches");
    expect((await known.call("GET /menu")).status).toBe(200);
  } finally {
    released.resolve();
    await waiting;
    await product.command("holdTime", false);
    await slow.close();
  }
  expect(fetches).toBe(500);
});

test("an address registers 300 MCP clients a minute, and none is stored", async () => {
  const user = await product.visit();
  const body = JSON.stringify({ redirect_uris: [user.agent.redirectUri] });
  const init = { method: "POST", headers: { "content-type": "application/json" }, body };
  const register = () => user.send([user.company.issuer.registration_endpoint, init]);
  expect(await flood(350, register)).toEqual({ 201: 300, "429 unverifiedRequests": 50 });
  expect(await product.command("rows")).toEqual({ counters: 1 });
});

test("an address has 1,000 pushed requests and device codes a minute", async () => {
  const user = await product.visit();
  const pushed = Object.fromEntries(new URL(user.authorization().url).searchParams);
  const start = (n: number) =>
    n % 2
      ? user.post("pushed_authorization_request_endpoint", pushed)
      : user.post("device_authorization_endpoint", { scope: "orders:read" });
  expect(await flood(1000, start)).toEqual({ 200: 500, 201: 500 });
  expect(await flood(50, start)).toEqual({ "429 newSignIns": 50 });
  expect((await product.command("rows")).codes).toBe(1000);
  await (await product.visit()).signIn();
});

test("an address has 300 signed-out proposals a minute, and as many messages", async () => {
  const { agent, company } = await product.visit();
  const key = await makeKey();
  const stranger = () => new RawUser(agent, company, key);
  const propose = () => stranger().call("POST /tables", { json: {} });
  const { status, body } = await propose();
  expect(body.error).toBe("approval_required");
  expect(await flood(299, propose)).toEqual({ [status]: 299 });
  expect(await flood(20, propose)).toEqual({ "429 unverifiedRequests": 20 });
  const talk = () => new Chat(stranger()).start({ message: messageOf("Hello") });
  expect(await flood(300, talk)).toEqual({ 201: 300 });
  expect(await flood(20, talk)).toEqual({ "429 unverifiedRequests": 20 });
  await eventually(async () =>
    expect(await product.command("rows")).toMatchObject({ operations: 300, conversations: 300 }),
  );
});
