import { describe, expect, test } from "vitest";
import { makeKey, type Reply, random, replyOf } from "../support/raw-agent.ts";
import { type Shop, signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC, times } from "./expectations.ts";
import { faultyStorage } from "./faulty-storage.ts";

function expectLimited(reply: Reply, limit: string, seconds = 60) {
  expectError(reply, 429, "rate_limited", `limit ${limit}`);
  expect(reply.headers.get("retry-after")).toBe(String(seconds));
}

describe("a rate limit gives 429, Retry-After and its name (1.0/5.6-e)", () => {
  test("for one User, in any Session and at any replica, until that time", async () => {
    const { shop, agent, user } = await visitShop({ limits: { requestsPerUser: 3 } });
    const note = () => user.call("POST /notes", { json: { text: "" }, session: { claims: { sid: random() } } });
    await times(3, note);
    shop.advance(20);
    shop.company = shop.replica();
    expectLimited(await note(), "requestsPerUser", 40);
    expect(shop.ledger).toHaveLength(3);
    expect((await (await agent.visit(shop.origin)).call("GET /menu")).status).toBe(200);
    shop.advance(40);
    expect((await note()).status).toBe(200);
  });

  test("for one Agent, however many Users it makes up", async () => {
    const { shop, user } = await visitShop({ limits: { requestsPerClient: 3 } });
    const call = () => user.call("GET /menu", { session: { claims: { sub: random() } } });
    expect((await times(3, call)).map((reply) => reply.status)).toEqual([200, 200, 200]);
    expectLimited(await call(), "requestsPerClient");
    expectLimited(await user.revoke({ token: "a" }), "requestsPerClient");
    expect((await (await (await shop.agent()).visit(shop.origin)).call("GET /menu")).status).toBe(200);
  });

  test("for one sign-in's refreshes, and spends nothing", async () => {
    const { shop, user } = await signInAtShop({ limits: { refreshesPerGrant: 2 } });
    await user.refresh();
    await user.refresh();
    expectLimited(await user.refresh(), "refreshesPerGrant");
    shop.advance(20);
    shop.company = shop.replica();
    expectLimited(await user.refresh(), "refreshesPerGrant", 40);
    shop.advance(40);
    expect((await user.refresh()).status).toBe(200);
  });

  test("for failed checks, which never count against the User that they name", async () => {
    const { user } = await visitShop({ limits: { unverifiedRequests: 3, requestsPerUser: 2 } });
    const copied = await user.prepare("GET /menu");
    for (const status of [200, 400, 400]) expect((await user.send(copied)).status).toBe(status);
    const forged = { session: { key: await makeKey() } };
    expect((await user.call("GET /menu", forged)).status).toBe(400);
    expectLimited(await user.call("GET /menu", forged), "unverifiedRequests");
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("for the Sessions that one account starts, whatever Users it makes up", async () => {
    const { user } = await signInAtShop({ limits: { newSessions: 2 } });
    const start = () => user.call("GET /menu", { session: { claims: { sub: random() } } });
    expect((await times(2, start)).map((reply) => reply.status)).toEqual([200, 200]);
    expectLimited(await start(), "newSessions");
    user.accessToken = undefined;
    expect((await start()).status).toBe(200);
  });

  test("for the Sessions of callers whose address is not known, of which the operator is told once", async () => {
    const { shop, user } = await visitShop({ ...PUBLIC, limits: { newSessions: 1 } });
    const start = async () => {
      const request = await user.prepare("GET /menu", { session: { claims: { sub: random() } } });
      return replyOf(await shop.company.fetch(new Request(...request)));
    };
    for (const reports of [[{ message: expect.stringMatching(/limits.newSessions.*address.*trustProxy/) }], []]) {
      expect((await start()).status).toBe(200);
      for (const reply of await times(2, start)) expectLimited(reply, "newSessions");
      expect(shop.takeFaults()).toMatchObject(reports);
      shop.advance(60);
    }
  });

  test("for sign-in pages, as a page", async () => {
    const { shop, user } = await visitShop({ limits: { unverifiedRequests: 2 } });
    const open = async () => replyOf(await shop.fetch(user.authorization().url));
    expect((await times(2, open)).map((reply) => reply.status)).toEqual([303, 303]);
    const page = await open();
    expect([page.status, page.headers.get("retry-after")]).toEqual([429, "60"]);
    expect(page.text).toMatch(/<html.*limit unverifiedRequests/s);
  });
});

describe("the caller's address", () => {
  type From = [address: string, forwarded?: string];
  const failFrom = async (shop: Shop, [address, forwarded]: From) => {
    const headers = { "poppy-version": "1.0", ...(forwarded && { "x-forwarded-for": forwarded }) };
    return (await shop.company.fetch(new Request(`${shop.origin}/poppy/api/menu`, { headers }), { address })).status;
  };

  test.for<[string, number, From, From, boolean]>([
    ["is the connection's", 0, ["192.0.2.1"], ["192.0.2.2"], false],
    ["is not taken from X-Forwarded-For", 0, ["192.0.2.1", "192.0.2.8"], ["192.0.2.1", "192.0.2.9"], true],
    ["is the same in its IPv6 form", 0, ["192.0.2.1"], ["::ffff:192.0.2.1"], true],
    ["is a whole IPv6 /64", 0, ["2001:db8::1"], ["2001:db8::2"], true],
    ["is what a trusted proxy saw", 1, ["192.0.2.1", "192.0.2.8"], ["192.0.2.1", "192.0.2.9"], false],
    [
      "is not what the caller wrote before that",
      1,
      ["::1", "192.0.2.5, 192.0.2.8"],
      ["::1", "192.0.2.6, 192.0.2.8"],
      true,
    ],
    [
      "is what the outer of two proxies saw",
      2,
      ["::1", "192.0.2.8, 192.0.2.1"],
      ["::1", "192.0.2.9, 192.0.2.1"],
      false,
    ],
    ["is read without its port", 1, ["::1", "192.0.2.8:1"], ["::1", "192.0.2.9:1"], false],
    ["is read without brackets", 1, ["::1", "[2001:db8:1::1]:1"], ["::1", "[2001:db8:2::1]:1"], false],
  ])("%s, with trustProxy %i", async ([, trustProxy, first, second, isShared]) => {
    const { shop } = await visitShop({ ...PUBLIC, trustProxy, limits: { unverifiedRequests: 1 } });
    expect([await failFrom(shop, first), await failFrom(shop, second)]).toEqual([400, isShared ? 429 : 400]);
  });
});

describe("what strangers can make a Company store", () => {
  test("is only counters, from sign-in pages and failed checks", async () => {
    const database = faultyStorage();
    const { shop, user } = await visitShop({ storage: database.storage });
    await shop.fetch(user.authorization().url, { headers: { cookie: "customer=alice" } });
    await user.call("POST /tables", { json: { guests: 2 }, session: { key: await makeKey() } });
    expect(Object.keys(await database.dump())).toEqual(["papaver_counters"]);
  });

  test("is bounded for each proposal", async () => {
    const { user } = await visitShop();
    const ofBytes = (bytes: number) => ({ json: { guests: 2, a: "é".repeat(100) + "a".repeat(bytes - 219) } });
    expect((await user.call("POST /tables", ofBytes(65_536))).body.error).toBe("approval_required");
    expectError(await user.call("POST /tables", ofBytes(65_537)), 413, "invalid_request", /limit operationInputBytes/);
  });

  test("is all swept in the end", async () => {
    const database = faultyStorage();
    const { shop, user } = await signInAtShop({ storage: database.storage });
    await user.call("POST /tables", { json: { guests: 2 } });
    expect(Object.keys(await database.dump())).toEqual(
      expect.arrayContaining(["papaver_sessions", "papaver_operations"]),
    );
    shop.advance(91 * 86_400);
    await shop.company.maintain();
    expect(await database.dump()).toEqual({});
  });
});
