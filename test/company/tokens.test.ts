import { describe, expect, test } from "vitest";
import { hash, random } from "../support/raw-agent.ts";
import type { Fields } from "../support/raw-browser.ts";
import { SECRET, signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, times } from "./expectations.ts";
import { faultyStorage } from "./faulty-storage.ts";

describe("a code", () => {
  test("gives both tokens, which no cache keeps (1.0/4.5-e, 1.0/4.7-o)", async () => {
    const { user } = await visitShop();
    const reply = await user.token(await user.authorize());
    expect(reply.body).toEqual({
      access_token: expect.any(String),
      token_type: "Bearer",
      expires_in: 3600,
      refresh_token: expect.any(String),
      scope: "orders:read orders:write",
    });
    expect(reply.headers.get("cache-control")).toBe("no-store");
  });

  test.for<[string, Fields, string]>([
    ["grant_type is missing", { grant_type: undefined }, "invalid_request"],
    ["grant_type is unknown", { grant_type: "constructor" }, "unsupported_grant_type"],
    ["code is missing", { code: undefined }, "invalid_request"],
    ["code is unknown", { code: random() }, "invalid_grant"],
    ["code is repeated", { code: ["a", "b"] }, "invalid_request"],
    ["code_verifier is missing (1.0/4.2-a)", { code_verifier: undefined }, "invalid_grant"],
    ["code_verifier is another (1.0/4.2-a)", { code_verifier: random() }, "invalid_grant"],
    ["redirect_uri is missing", { redirect_uri: undefined }, "invalid_grant"],
    ["redirect_uri is another", { redirect_uri: "http://127.0.0.1/callback" }, "invalid_grant"],
    ["resource is not served (1.0/4.5-l)", { resource: "https://other.example" }, "invalid_target"],
  ])("is not spent by a request whose %s", async ([, changes, error]) => {
    const { user } = await visitShop();
    const code = await user.authorize();
    expectError(await user.token({ ...code, ...changes }), 400, error);
    expect((await user.token(code)).status).toBe(200);
  });

  test.for([
    ["the challenge itself", hash("a".repeat(43)), hash("a".repeat(43))],
    ["too short to be safe", hash("short"), "short"],
  ])("is refused with a verifier that is %s", async ([, code_challenge, code_verifier]) => {
    const { user } = await visitShop();
    expectError(
      await user.token({ ...(await user.authorize({ code_challenge })), code_verifier }),
      400,
      "invalid_grant",
    );
  });

  test("is refused from another client, which does not spend it", async () => {
    const { shop, user } = await visitShop();
    const code = await user.authorize();
    expectError(await (await (await shop.agent()).visit(shop.origin)).token(code), 400, "invalid_grant");
    expect((await user.token(code)).status).toBe(200);
  });

  test("lasts a minute", async () => {
    const { shop, user } = await visitShop();
    const [first, second] = [await user.authorize(), await user.authorize()];
    shop.advance(59);
    expect((await user.token(first)).status).toBe(200);
    shop.advance(1);
    expectError(await user.token(second), 400, "invalid_grant");
  });

  test("that is used again ends the sign-in, but only for whoever holds the verifier", async () => {
    const { user } = await visitShop();
    const code = await user.authorize();
    await user.token(code);
    expectError(await user.token({ ...code, code_verifier: random() }), 400, "invalid_grant");
    expect((await user.call("GET /orders")).status).toBe(200);
    expectError(await user.token(code), 400, "invalid_grant");
    expectError(await user.call("GET /orders"), 401, "invalid_token");
  });

  test("has one winner in a race, and the others get invalid_grant", async () => {
    const { user } = await visitShop();
    const code = await user.authorize();
    const errors = (await times(10, () => user.token(code))).map((reply) => reply.body.error);
    expect(errors.toSorted()).toEqual([...Array(9).fill("invalid_grant"), undefined]);
  });

  test("gives the default token for the domain as resource, and so does a refresh (1.0/4.5-q)", async () => {
    const { shop, user } = await visitShop();
    expect((await user.token({ ...(await user.authorize()), resource: shop.origin })).status).toBe(200);
    expect((await user.refresh({ resource: shop.origin })).status).toBe(200);
    expect((await user.call("GET /orders")).status).toBe(200);
  });
});

describe("a refresh token", () => {
  test("is replaced by each use, and outlives the access token", async () => {
    const { shop, user } = await signInAtShop();
    const seen = new Set([user.refreshToken]);
    for (let round = 0; round < 3; round++) {
      shop.advance(7200);
      await shop.company.maintain();
      seen.add((await user.refresh()).body.refresh_token);
      expect((await user.call("GET /orders")).status).toBe(200);
    }
    expect(seen.size).toBe(4);
  });

  test("gives the same successor again, at any replica, after a lost response", async () => {
    const { shop, user } = await signInAtShop();
    const refresh_token = user.refreshToken;
    const lost = await user.refresh();
    shop.advance(86_000);
    shop.company = shop.replica();
    expect((await user.refresh({ refresh_token })).body.refresh_token).toBe(lost.body.refresh_token);
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("ends the sign-in if it comes back after its successor was used", async () => {
    const { user } = await signInAtShop();
    const refresh_token = user.refreshToken;
    await user.refresh();
    await user.refresh();
    expectError(await user.refresh({ refresh_token }), 400, "invalid_grant");
    expectError(await user.refresh(), 400, "invalid_grant");
    expectError(await user.call("GET /orders"), 401, "invalid_token");
  });

  test("has one successor in a race, and every access token from it works", async () => {
    const { user } = await signInAtShop();
    const refresh_token = user.refreshToken;
    const replies = await times(10, () => user.refresh({ refresh_token }));
    expect(new Set(replies.map((reply) => reply.body.refresh_token))).toEqual(new Set([user.refreshToken]));
    for (const reply of replies) {
      user.accessToken = reply.body.access_token;
      expect((await user.call("GET /orders")).status).toBe(200);
    }
    expect((await user.refresh()).status).toBe(200);
  });

  test("survives a change of secret, also between a lost response and its retry", async () => {
    const { shop, user } = await signInAtShop();
    const refresh_token = user.refreshToken;
    const lost = await user.refresh();
    shop.company = shop.replica({ secret: [random(), SECRET] });
    for (const fields of [{ refresh_token }, {}, {}]) expect((await user.refresh(fields)).status).toBe(200);
    expectError(await user.refresh({ refresh_token: lost.body.refresh_token }), 400, "invalid_grant");
  });

  test("narrows one access token, which never regains the rest", async () => {
    const { user } = await signInAtShop();
    const narrow = (await user.refresh({ scope: "orders:write" })).body;
    expect(narrow.scope).toBe("orders:write");
    expect((await user.refresh()).body.scope).toBe("orders:read orders:write");
    user.accessToken = narrow.access_token;
    expectError(await user.call("GET /orders"), 403, "insufficient_scope");
  });

  test.for<[string, Fields, string]>([
    ["refresh_token is missing", { refresh_token: undefined }, "invalid_request"],
    ["refresh_token is unknown", { refresh_token: random() }, "invalid_grant"],
    ["scope is wider than the grant (1.0/4.7-g)", { scope: "orders:read orders:write" }, "invalid_scope"],
    ["scope is blank", { scope: " " }, "invalid_scope"],
    ["resource is not served (1.0/4.5-l)", { resource: "https://other.example" }, "invalid_target"],
  ])("is not rotated by a request whose %s", async ([, changes, error]) => {
    const { user } = await visitShop();
    const { refresh_token } = await user.signIn({ scope: "orders:read" });
    await user.refresh();
    expectError(await user.refresh(changes), 400, error);
    // Had the refused request used the successor, its predecessor would end the sign-in now.
    expect((await user.refresh({ refresh_token })).status).toBe(200);
  });

  test("is refused from another client, and an access token is none (1.0/4.4-c)", async () => {
    const { shop, user } = await signInAtShop();
    const other = await (await shop.agent()).visit(shop.origin);
    expectError(await other.refresh({ refresh_token: user.refreshToken }), 400, "invalid_grant");
    expectError(await user.refresh({ refresh_token: user.accessToken }), 400, "invalid_grant");
    expect((await user.refresh()).status).toBe(200);
  });

  test("is not read from the URL (1.0/5.6-d)", async () => {
    const { user } = await signInAtShop();
    const url = `${user.company.issuer.token_endpoint}?refresh_token=${user.refreshToken}`;
    const body = await user.authenticated({ grant_type: "refresh_token" });
    expectError(await user.send([url, { method: "POST", body }]), 400, "invalid_request", /refresh_token is missing/);
  });

  test("ends with its grant, and so does its last access token", async () => {
    const { shop, user } = await signInAtShop({ lifetimes: { grant: 5000 } });
    shop.advance(4900);
    expect((await user.refresh()).body.expires_in).toBe(100);
    shop.advance(100);
    expectError(await user.refresh(), 400, "invalid_grant");
    expectError(await user.call("GET /orders"), 401, "invalid_token");
  });
});

describe("revocation", () => {
  test.for(["refresh_token", "access_token", "other", undefined])(
    "of a refresh token ends all its tokens, with the hint %s",
    async (token_type_hint) => {
      const { user } = await signInAtShop();
      const token = user.refreshToken;
      await user.refresh();
      expect((await user.revoke({ token, token_type_hint })).status).toBe(200);
      expectError(await user.refresh(), 400, "invalid_grant");
      expectError(await user.call("GET /orders"), 401, "invalid_token");
    },
  );

  test("of an access token leaves the refresh token", async () => {
    const { user } = await signInAtShop();
    expect((await user.revoke({ token: user.accessToken })).status).toBe(200);
    expectError(await user.call("GET /orders"), 401, "invalid_token");
    expect((await user.refresh()).status).toBe(200);
  });

  test("of an unknown token succeeds, and of none is refused", async () => {
    const { user } = await visitShop();
    expect((await user.revoke({ token: random() })).status).toBe(200);
    expectError(await user.revoke({ token: undefined }), 400, "invalid_request");
  });

  test("of another client's token is refused", async () => {
    const { shop, user } = await signInAtShop();
    const other = await (await shop.agent()).visit(shop.origin);
    for (const token of [user.refreshToken, user.accessToken]) {
      expectError(await other.revoke({ token }), 400, "invalid_grant");
    }
    expect((await user.call("GET /orders")).status).toBe(200);
  });

  test("leaves the account's other sign-ins with the same Agent", async () => {
    const { shop, agent, user: phone } = await signInAtShop();
    const laptop = await agent.visit(shop.origin);
    await laptop.signIn();
    expect((await phone.call("GET /orders")).status).toBe(200);
    await phone.revoke();
    expect((await laptop.call("GET /orders")).status).toBe(200);
    expect((await laptop.refresh()).status).toBe(200);
  });
});

describe("storage", () => {
  test.for([
    ["a revocation cannot be written", /^update "papaver_grants"/, "revoke"],
    ["a token to revoke cannot be read", /^select .*"papaver_grants"/, "revoke"],
    ["a refresh token cannot be read", /^select .*"papaver_grants"/, "refresh"],
    ["a rotation cannot be written", /^insert into "papaver_access_tokens"/, "refresh"],
    ["an access token cannot be read", /^select .*"papaver_grants"/, "call"],
    ["a jti cannot be recorded", /"papaver_replays"/, "call"],
  ] as const)("that fails gives 503, and spends nothing, if %s", async ([, failing, step]) => {
    const database = faultyStorage();
    const { shop, user } = await signInAtShop({ storage: database.storage });
    const send = () => (step === "call" ? user.call("GET /orders") : user[step]());
    database.failing = failing;
    const reply = await send();
    expectError(reply, 503, "temporarily_unavailable");
    expect(reply.headers.get("retry-after")).toMatch(/^\d+$/);
    expect(shop.takeFaults()).toMatchObject([{ code: "storage_unavailable" }]);
    database.failing = undefined;
    expect((await send()).status).toBe(200);
  });

  test("holds no code or token as it was sent", async () => {
    const database = faultyStorage();
    const { user } = await visitShop({ storage: database.storage });
    const code = await user.authorize();
    const { access_token, refresh_token } = (await user.token(code)).body;
    const rows = JSON.stringify(await database.dump());
    expect(rows).toContain("alice");
    for (const secret of [code.code, access_token, refresh_token]) expect(rows).not.toContain(secret);
  });
});
