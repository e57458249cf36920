import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { describe, expect, test } from "vitest";
import { expectError, times } from "../company/expectations.ts";
import { makeKey, random } from "../support/raw-agent.ts";
import { expectChallenge, signInDraft, visitDraft } from "./company-v01-support.ts";
import { draftUser, startDraftSession } from "./session-token-agent.ts";

test("0.1/4.2-c 0.1/4.2-e an assertion starts a Session, whose token is random and holds nothing", async () => {
  const { shop, user } = await visitDraft();
  const { body, headers } = await user.start();
  expect(body).toEqual({
    access_token: expect.stringMatching(/^pst01_[\w-]{43}$/),
    token_type: "DPoP",
    expires_in: 3600,
    scope: "",
    session_id: expect.any(String),
    signed_in: false,
  });
  expect(headers.get("cache-control")).toBe("no-store");
  const { session, agent, account } = (await user.call("GET /whoami")).body;
  expect([session, agent.verified, account]).toEqual([{ id: body.session_id, userId: user.userId }, true, undefined]);
  expect(shop.events).toContainEqual(expect.objectContaining({ step: "session", ok: true, sessionId: session.id }));
});

test("0.1/4.2-f a Session assertion must be the client's own, fresh and unused", async () => {
  const { shop, agent, user } = await visitDraft();
  const other = await shop.agent({ name: "other" });
  const now = agent.now();
  for (const [assertion, says] of [
    [{ key: await makeKey() }, /signature/],
    [{ claims: { iss: other.clientId } }, /iss/],
    [{ claims: { sub: undefined } }, /sub/],
    [{ claims: { aud: "https://other.example/token" } }, /aud/],
    [{ claims: { aud: [user.company.issuer.token_endpoint] } }, /aud/],
    [{ claims: { iat: now - 200, exp: now - 100 } }, /expired/],
    [{ claims: { exp: now + 601 } }, /600 seconds/],
    [{ claims: { jti: undefined } }, /jti/],
    [{ header: { alg: "none" } }, /alg/],
  ] as const) {
    expectError(await user.start({}, { assertion }), 400, "invalid_grant", says);
  }
  expectError(await user.start({ assertion: undefined }), 400, "invalid_grant", /missing/);
  expectError(await user.start({ assertion: "x" }), 400, "invalid_grant", /compact/);
  const assertion = await user.assertion();
  const replies = await times(4, () => user.start({ assertion }));
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
});

describe("the client", () => {
  test("is refused with 401", async () => {
    const { shop, user } = await signInDraft();
    const client = { key: await makeKey() };
    expectError(await user.start({}, { client }), 401, "invalid_client");
    expectError(await user.refresh({}, { client }), 401, "invalid_client");
    expectError(await user.revoke(undefined, client), 401, "invalid_client");
    expectError(await user.start({ client_assertion: undefined }), 401, "invalid_client");
    shop.company = shop.replica({ admit: () => "refuse" });
    expectError(await user.start(), 401, "invalid_client");
    expectChallenge(await user.call("GET /menu"), 401, "invalid_token");
  });

  test.each([
    ["0.1/4.1-b names another client_id", { client_id: "https://other.example/client.json" }],
    ["0.1/4.1-c has its keys on another domain", { jwks_uri: "https://agent.example/jwks.json" }],
    ["has no key", { token_endpoint_auth_method: "none" }],
  ])("whose metadata %s gets no Session", async (_, changes) => {
    const { shop } = await visitDraft();
    const agent = await shop.agent({ name: "second" });
    Object.assign(agent.metadata, changes);
    const user = await draftUser(agent, shop.origin);
    expectError(await user.start(), 401, "invalid_client");
    expectError(await user.start({ client_assertion: undefined }), 401, "invalid_client");
  });

  test("0.1/3.3-b may send fields and extensions that we do not know", async () => {
    const { shop } = await visitDraft();
    const agent = await shop.agent({ name: "second" });
    Object.assign(agent.metadata, { novel: 1, extensions: { "x.example/wrap": { version: "9" } } });
    const user = await draftUser(agent, shop.origin);
    expect((await user.start({ novel: "1" }, { assertion: { claims: { novel: 1 } } })).status).toBe(200);
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("may address its assertion to the issuer or to the endpoint", async () => {
    const { shop, user } = await signInDraft();
    const { token_endpoint, revocation_endpoint } = user.company.issuer;
    for (const aud of [shop.origin, token_endpoint, [token_endpoint]]) {
      expect((await user.refresh({ session_id: undefined }, { client: { claims: { aud } } })).status).toBe(200);
    }
    for (const aud of ["https://other.example", [shop.origin, "https://other.example"]]) {
      expectError(await user.start({}, { client: { claims: { aud } } }), 401, "invalid_client");
    }
    expect((await user.revoke(undefined, { claims: { aud: revocation_endpoint } })).status).toBe(200);
    const client = { claims: { aud: token_endpoint } };
    expectError(await user.refresh({ session_id: undefined }, { client }), 400, "invalid_grant");
  });

  test("may sign with RS256", async () => {
    const { shop } = await visitDraft();
    const agent = await shop.agent({ name: "second" });
    const { publicKey, privateKey } = await generateKeyPair("RS256");
    agent.jwks.keys.push(await exportJWK(publicKey));
    const user = await draftUser(agent, shop.origin);
    const sign = (sub: string, aud: string) =>
      new SignJWT({ iss: agent.clientId, sub, aud, iat: agent.now(), exp: agent.now() + 60, jti: random() })
        .setProtectedHeader({ alg: "RS256" })
        .sign(privateKey);
    const client = async () => ({ client_assertion: await sign(agent.clientId, shop.origin) });
    const assertion = await sign("user", user.company.issuer.token_endpoint);
    expect((await user.start({ assertion, ...(await client()) })).status).toBe(200);
  });
});

test("0.1/4.2-g only its own client and User renew a Session, and the token is signed out", async () => {
  const { shop, agent, user } = await signInDraft();
  const { sessionId: session_id, sessionToken } = user;
  const stranger = await draftUser(await shop.agent({ name: "other" }), shop.origin);
  stranger.userId = user.userId;
  for (const who of [stranger, await draftUser(agent, shop.origin)]) {
    expectError(await who.renew({ session_id }), 400, "invalid_session");
  }
  expectError(await user.renew({ session_id: "\0" }), 400, "invalid_session");
  expect((await user.renew({ scope: "poppy:read" })).body).toMatchObject({ session_id, signed_in: false, scope: "" });
  user.sessionToken = sessionToken;
  expect((await user.call("GET /orders")).status).toBe(200);
});

test("a Session ends when it is unused or the Company ends it, and use keeps a short one alive", async () => {
  const { shop, agent, user } = await visitDraft({ lifetimes: { session: 100 } });
  const idle = await startDraftSession(agent, shop.origin);
  for (let step = 0; step < 3; step++) {
    shop.advance(60);
    expect((await user.call("GET /menu")).status).toBe(200);
  }
  expect(await shop.company.endSession(user.sessionId ?? "")).toBe(true);
  for (const who of [idle, user]) {
    expectChallenge(await who.call("GET /menu"), 401, "invalid_token");
    expectError(await who.renew(), 400, "invalid_session");
  }
});

test("one address can start only so many Sessions, and can still renew them", async () => {
  const { user, shop } = await visitDraft({ limits: { newSessions: 1 } });
  expectError(await user.start(), 429, "rate_limited", /newSessions/);
  expect(shop.takeFaults()).toHaveLength(1);
  expect((await user.renew()).status).toBe(200);
});
