import { describe, expect, test } from "vitest";
import { makeKey, type RawUser, random } from "../support/raw-agent.ts";
import { signInAtShop, visitShop } from "../support/shop.ts";
import { expectError } from "./expectations.ts";

const whoami = async (user: RawUser, claims = {}) => (await user.call("GET /whoami", { session: { claims } })).body;

describe("a Session", () => {
  test("starts signed out, and is found by client, User and sid (1.0/5.3-j)", async () => {
    const { shop, agent, user } = await visitShop();
    const first = await whoami(user);
    expect(first).toEqual({
      agent: { clientId: agent.clientId, domain: new URL(agent.origin).host, name: "Raw Agent", verified: true },
      session: { id: expect.any(String), userId: user.userId },
      scopes: [],
      input: {},
    });
    const stranger = Object.assign(await (await shop.agent()).visit(shop.origin), {
      sid: user.sid,
      userId: user.userId,
    });
    const others = [
      await whoami(user, { sid: random() }),
      await whoami(user, { sub: "other" }),
      await whoami(stranger),
    ];
    expect(new Set([first, ...others].map((caller) => caller.session.id)).size).toBe(4);
    expect(await whoami(user)).toEqual(first);
  });

  test("gets no account from its JWT, even after a request that was signed in (1.0/5.3-k, 1.0/5.4-a)", async () => {
    const { user } = await signInAtShop();
    expect(await whoami(user)).toMatchObject({ account: "alice", scopes: ["orders:read", "orders:write"] });
    user.accessToken = undefined;
    const session = { claims: { account: "alice", scope: "orders:read" } };
    expect((await user.call("GET /orders", { session, headers: { cookie: "customer=alice" } })).status).toBe(401);
  });

  test("is not started or changed by a JWT that fails a check (1.0/5.3-l)", async () => {
    const { shop, user } = await visitShop();
    await user.call("GET /menu", { session: { claims: { agent_id: "forged" }, key: await makeKey() } });
    expect(shop.events.filter((event) => event.clientId ?? event.sessionId)).toEqual([]);
    expect((await whoami(user, { agent_id: "real" })).session.agentId).toBe("real");
  });

  test.for([
    ["travel", "shopping"],
    ["travel", undefined],
    [undefined, "shopping"],
  ])("cannot change its agent_id from %s to %s", async ([first, second]) => {
    const { user } = await visitShop();
    const caller = await whoami(user, { agent_id: first });
    const reply = await user.call("GET /menu", { session: { claims: { agent_id: second } } });
    expectError(reply, 400, "invalid_session", /agent_id/);
    expect(await whoami(user, { agent_id: first })).toEqual(caller);
  });

  test("lasts while it is used, and once idle stays ended through a sweep (1.0/5.5-a)", async () => {
    const { shop, user } = await visitShop({ lifetimes: { session: 100 } });
    for (let request = 0; request < 3; request++) {
      shop.advance(99);
      expect((await user.call("GET /menu")).status).toBe(200);
    }
    shop.advance(100);
    expectError(await user.call("GET /menu"), 400, "session_ended");
    shop.advance(3600);
    await shop.company.maintain();
    expectError(await user.call("GET /menu"), 400, "session_ended");
  });

  test.for([
    [998.9, 200],
    [1000, 400],
  ])("that was busy never ends late, nor over a thousandth early: %d s idle gives %i", async ([idle, status]) => {
    const { shop, user } = await visitShop({ lifetimes: { session: 1000 } });
    for (let request = 0; request < 3; request++) {
      shop.advance(0.5);
      await user.call("GET /menu");
    }
    shop.advance(idle);
    expect((await user.call("GET /menu")).status).toBe(status);
  });

  test("that was forgotten starts again under a new ID, so that no state carries over (1.0/5.5-d)", async () => {
    const { shop, user } = await visitShop();
    const before = await whoami(user);
    shop.advance(30 * 86_400);
    await shop.company.maintain();
    expect((await whoami(user)).session.id).not.toBe(before.session.id);
  });

  test("is ended by endSession at every replica, and its token works in the next (1.0/4.4-d)", async () => {
    const { shop, user } = await signInAtShop();
    const { session } = await whoami(user);
    expect(await shop.replica().endSession(session.id)).toBe(true);
    expect(await shop.company.endSession(session.id)).toBe(false);
    expectError(await user.call("GET /orders"), 400, "session_ended");
    user.sid = random();
    expect((await user.refresh()).status).toBe(200);
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("cannot switch to another account", async () => {
    const { user } = await signInAtShop();
    await whoami(user);
    user.browser.cookies.set("customer", "bob");
    await user.signIn();
    expectError(await user.call("GET /orders"), 400, "session_ended");
    user.sid = random();
    expect((await whoami(user)).account).toBe("bob");
  });

  test("goes on after sign-out, with a challenge for the account (1.0/5.5-h, 1.0/5.5-i)", async () => {
    const { user } = await signInAtShop();
    const { session } = await whoami(user);
    await user.revoke();
    user.accessToken = undefined;
    expect((await whoami(user)).session).toEqual(session);
    expectError(await user.call("GET /orders"), 401, undefined);
    await user.signIn();
    expect(await whoami(user)).toMatchObject({ session, account: "alice" });
  });
});

describe("Poppy-Version", () => {
  test.for([undefined, "", "1", "1.0.0", "v1.0", "01.0", "0.4", "2.0", "1.0, 1.0"])(
    "of %j is refused, and nothing runs (1.0/3.4-n, 1.0/3.4-o)",
    async (version) => {
      const { shop, user } = await visitShop();
      const reply = await user.call("POST /notes", { json: { text: "" }, headers: { "poppy-version": version } });
      expectError(reply, 400, "version_unsupported");
      expect(shop.ledger).toEqual([]);
    },
  );

  test("of a later minor version is served", async () => {
    const { user } = await visitShop();
    expect((await user.call("GET /menu", { headers: { "poppy-version": "1.7" } })).status).toBe(200);
  });
});

describe("Poppy-Extensions", () => {
  const declaring = (declared?: string) => ({ json: { guests: 2 }, headers: { "poppy-extensions": declared } });

  test.for([
    undefined,
    "",
    '"operations"',
    '"operations";v="2"',
    '"operations";v=3',
    'operations;v="3"',
    '"operations";v="3", (',
  ])("of %j declares nothing (1.0/3.3-l, 1.0/3.4-k, operations-3/2-c, operations-3/2-d)", async (declared) => {
    const { user } = await visitShop();
    expect((await user.call("GET /menu", { headers: declaring(declared).headers })).status).toBe(200);
    const reply = await user.call("POST /tables", declaring(declared));
    expectError(reply, 403, "extension_required");
    expect(reply.body).toMatchObject({ extension: "operations" });
    expect(reply.body.operation).toBeUndefined();
    expect(reply.headers.has("www-authenticate")).toBe(false);
  });

  test.for(['"a.example/b";v="9", "operations";v="3";x=1, ("c")', '"links";v="1","operations";v="3"'])(
    "of %s declares Operations, and the rest is ignored (1.0/3.3-h)",
    async (declared) => {
      const { user } = await visitShop();
      expect((await user.call("POST /tables", declaring(declared))).body.error).toBe("approval_required");
    },
  );
});
