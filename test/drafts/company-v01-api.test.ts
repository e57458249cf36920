import { createHash } from "node:crypto";
import * as oauth from "oauth4webapi";
import { describe, expect, test, vi } from "vitest";
import { databaseOf } from "../../src/storage/database.ts";
import { expectError } from "../company/expectations.ts";
import { makeKey, replyOf } from "../support/raw-agent.ts";
import { formOf } from "../support/raw-browser.ts";
import { expectChallenge, signInDraft, visitDraft } from "./company-v01-support.ts";
import { JWT_BEARER } from "./session-token-agent.ts";

const CHANGE = ["PATCH /orders/o1", { json: { slot_id: "sunday" } }] as const;

test("A2 0.1/6-b 0.1/4.3-n the API takes a Session Token, with no cookie", async () => {
  const { shop, user } = await signInDraft();
  for (const line of ["GET /menu", "GET /whoami", "GET /orders"]) expect((await user.call(line)).status).toBe(200);
  expect((await user.call("POST /notes", { json: { text: "Hi" } })).status).toBe(200);
  expect(shop.ledger).toEqual([{ action: "leave_note", account: "alice" }]);
});

test("a signed-in read takes three statements, its two writes in one batch", async () => {
  const { shop, user } = await signInDraft();
  const database = databaseOf(shop.options.storage);
  const [single, batch] = [vi.spyOn(database, "all"), vi.spyOn(database, "batch")];
  expect((await user.call("GET /orders")).status).toBe(200);
  expect([single.mock.calls.length, batch.mock.calls.map(([queries]) => queries.length)]).toEqual([1, [2]]);
});

describe("DPoP", () => {
  test("A3 0.1/4.3-k a request and a token request need a proof", async () => {
    const { user } = await signInDraft();
    expectChallenge(await user.call("GET /menu", { headers: { dpop: undefined } }), 401, "invalid_dpop_proof");
    expectError(await user.start({}, { proof: false }), 400, "invalid_dpop_proof");
    expectError(await user.refresh({}, { proof: false }), 400, "invalid_dpop_proof");
  });

  test.each([
    ["0.1/4.3-b signature", async () => ({ key: await makeKey() })],
    ["0.1/4.3-c key", () => makeKey().then((key) => ({ key, header: { jwk: key.jwk } }))],
    ["0.1/4.3-d htm", () => ({ claims: { htm: "POST" } })],
    ["0.1/4.3-d htu", () => ({ claims: { htu: "https://shop.example/poppy/v0.2/api/menu" } })],
    ["0.1/4.3-e iat, in the past", (now: number) => ({ claims: { iat: now - 91 } })],
    ["0.1/4.3-e iat, in the future", (now: number) => ({ claims: { iat: now + 31 } })],
    ["0.1/4.3-g ath", () => ({ claims: { ath: createHash("sha256").digest("base64url") } })],
    ["0.1/4.3-g ath, if missing", () => ({ claims: { ath: undefined } })],
    ["typ", () => ({ header: { typ: "JWT" } })],
    ["alg", () => ({ header: { alg: "none" } })],
  ])("A4 checks the proof's %s", async (_, spoil) => {
    const { agent, user } = await visitDraft();
    expectChallenge(await user.call("GET /menu", { proof: await spoil(agent.now()) }), 401, "invalid_dpop_proof");
  });

  test("A4 0.1/4.3-f another replica refuses a replayed proof, at any endpoint", async () => {
    const { shop, user } = await visitDraft();
    const proof = { claims: { jti: "once" } };
    const request = await user.prepare("GET /menu", { proof });
    expect((await user.send(request)).status).toBe(200);
    shop.company = shop.replica();
    expectChallenge(await user.send(request), 401, "invalid_dpop_proof");
    expectError(await user.renew({}, { proof }), 400, "invalid_dpop_proof", /jti/);
  });

  test("A5 0.1/4.3-h a stale nonce gets a fresh one, which any replica takes", async () => {
    const { shop, user } = await visitDraft();
    const demanding = () => shop.replica({ auth: { dpopNonces: true } });
    shop.company = demanding();
    const assertion = await user.assertion();
    const asked = await user.renew({ assertion });
    expectError(asked, 400, "use_dpop_nonce");
    user.nonce = asked.headers.get("dpop-nonce") ?? "";
    expect((await user.renew({ assertion })).status).toBe(200);
    shop.advance(600);
    const stale = await user.call("GET /menu");
    expectChallenge(stale, 401, "use_dpop_nonce");
    user.nonce = stale.headers.get("dpop-nonce") ?? "";
    shop.company = demanding();
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("oauth4webapi starts a Session, signs it in, reads and signs out, with nonces", async () => {
    const { shop, agent, user } = await visitDraft({ clock: undefined });
    shop.company = shop.replica({ auth: { dpopNonces: true } });
    const [server, client] = [user.company.issuer, { client_id: agent.clientId }];
    const auth = oauth.PrivateKeyJwt({ key: agent.key.privateKey, kid: agent.key.kid });
    const options = {
      [oauth.customFetch]: shop.fetch as never,
      DPoP: oauth.DPoP(client, await oauth.generateKeyPair("RS256")),
    };
    const grant = async (type: string, fields: Record<string, string>) =>
      oauth.processGenericTokenEndpointResponse(
        server,
        client,
        await oauth.genericTokenEndpointRequest(server, client, auth, type, fields, options),
      );
    const assertion = await user.assertion();
    await expect(grant(JWT_BEARER, { assertion })).rejects.toSatisfy(oauth.isDPoPNonceError);
    const session_id = String((await grant(JWT_BEARER, { assertion })).session_id);
    const { grant_type, ...code } = await user.authorize();
    const tokens = await grant(grant_type, { ...(code as Record<string, string>), session_id });
    expect(tokens).toMatchObject({ token_type: "dpop", session_id, signed_in: true });
    const read = () =>
      oauth.protectedResourceRequest(
        tokens.access_token,
        "GET",
        new URL(`${user.company.api}/orders?a=b`),
        undefined,
        undefined,
        options,
      );
    expect((await read()).status).toBe(200);
    await oauth.processRevocationResponse(
      await oauth.revocationRequest(server, client, auth, tokens.refresh_token ?? "", options),
    );
    await expect(read()).rejects.toMatchObject({
      cause: [{ scheme: "dpop", parameters: { error: "sign_in_required" } }],
    });
  });
});

test("A6 A8 0.1/4.3-k the API takes no Bearer token, and no token for the MCP server", async () => {
  const { user } = await signInDraft();
  for (const token of [user.sessionToken, await user.mcpToken()]) {
    const headers = { authorization: `Bearer ${token}`, dpop: undefined };
    expectChallenge(await user.call("GET /menu", { headers }), 401, "invalid_token");
  }
  user.sessionToken = await user.mcpToken();
  expectChallenge(await user.call("GET /menu"), 401, "invalid_token");
});

test("A7 0.1/4.3-r a token in the URL or in a cookie counts for nothing", async () => {
  const { user } = await visitDraft();
  const headers = { authorization: undefined, cookie: `access_token=${user.sessionToken}` };
  expectChallenge(await user.call(`GET /menu?access_token=${user.sessionToken}`, { headers }), 401, "invalid_token");
});

test("A9 0.1/4.3-m a narrower token stays narrow, and no token outgrows its Session", async () => {
  const { user } = await signInDraft();
  const wide = user.sessionToken;
  expect((await user.refresh({ scope: "poppy:read" })).body.scope).toBe("poppy:read");
  expectChallenge(await user.call(...CHANGE), 403, "insufficient_scope", { scope: "poppy:write" });
  user.sessionToken = wide;
  expect((await user.call("GET /whoami")).body.scopes).toEqual(["orders:read", "orders:write"]);
  await user.signIn("poppy:read");
  expectError(await user.refresh({ scope: "poppy:write" }), 400, "invalid_scope");
  user.sessionToken = wide;
  expect((await user.call("GET /whoami")).body.scopes).toEqual(["orders:read"]);
});

test("A10 0.1/4.3-s a limit answers 429 with Retry-After", async () => {
  const { shop, user } = await visitDraft({ limits: { requestsPerUser: 2 } });
  await user.call("GET /menu");
  for (const reply of [await user.call("GET /menu"), await user.renew()]) {
    expectError(reply, 429, "rate_limited");
    expect(reply.headers.get("retry-after")).toBe("60");
  }
  shop.advance(60);
  expect((await user.call("GET /menu")).status).toBe(200);
});

test("A11 0.1/4.4-d neither broad scope implies the other", async () => {
  const { user } = await visitDraft();
  await user.signIn("poppy:write");
  expectChallenge(await user.call("GET /orders"), 403, "insufficient_scope", { scope: "poppy:read" });
  await user.signIn("poppy:read");
  expectChallenge(await user.call(...CHANGE), 403, "insufficient_scope", { scope: "poppy:write" });
});

test("A12 0.1/4.4-f a token from before the sign-in stays signed out", async () => {
  const { user } = await visitDraft();
  const { sessionToken } = user;
  await user.signIn();
  user.sessionToken = sessionToken;
  expectChallenge(await user.call("GET /orders"), 403, "sign_in_required");
});

test("A14 0.1/6-g a missing, malformed, revoked or expired token is invalid_token", async () => {
  const { shop, user } = await visitDraft();
  for (const authorization of [undefined, "DPoP", "DPoP nonsense", `DPoP ${user.sessionToken}x`, "Basic eDp5"]) {
    expectChallenge(await user.call("GET /menu", { headers: { authorization } }), 401, "invalid_token");
  }
  await user.revoke(user.sessionToken);
  expectChallenge(await user.call("GET /menu"), 401, "invalid_token");
  await user.renew();
  shop.advance(3600);
  expectChallenge(await user.call("GET /menu"), 401, "invalid_token");
});

describe("an API of the Company's own", () => {
  const server = "https://api.shop.example/old";
  const api = `${server}/openapi.json`;
  const introspectionSecret = "a secret that only this API has, long enough";
  const listed = {
    type: "openapi",
    url: api,
    server,
    description: "Stock",
    versions: ["0.1"],
    introspectionSecret,
  } as const;

  test("A8 0.1/4.3-l with a resource takes only tokens issued for it", async () => {
    const { shop, user } = await signInDraft({ apis: [{ ...listed, ownTokens: true }] });
    expect(user.company.poppy.apis.at(-1)).toEqual({
      type: "openapi",
      url: api,
      description: "Stock",
      resource: server,
    });
    const verify = async () =>
      shop.company.verify(new Request(...(await user.prepare(`GET ${server}/stock`))), {
        api,
        scopes: ["orders:read"],
      });
    expectChallenge(await replyOf(Object(await verify()).response), 401, "invalid_token");
    user.sessionToken = (await user.refresh({ resource: server })).body.access_token;
    expect(await verify()).toMatchObject({ ok: true, caller: { account: "alice", session: { id: user.sessionId } } });
    expectChallenge(await user.call("GET /menu"), 401, "invalid_token");
    expectError(await user.refresh({ resource: "https://other.example" }), 400, "invalid_target");
  });

  test("can introspect the Session Tokens of its version, and no other token", async () => {
    const { shop, agent, user } = await signInDraft({ apis: [listed] });
    const ask = async (token: string | undefined) => {
      const body = formOf({ token, client_secret: introspectionSecret });
      return (await user.send([user.company.issuer.introspection_endpoint, { method: "POST", body }])).body;
    };
    const same = { active: true, cnf: { jkt: user.key.kid }, session_id: user.sessionId, user_id: user.userId };
    expect(await ask(user.sessionToken)).toMatchObject({ ...same, sub: "alice", signed_in: true });
    expect(await ask((await (await agent.visit(shop.origin)).signIn()).access_token)).toEqual({ active: false });
    await user.revoke();
    expect(await ask(user.sessionToken)).toMatchObject({ ...same, scope: "", signed_in: false });
  });
});
