import { describe, expect, test } from "vitest";
import { expectError, times } from "../company/expectations.ts";
import { SCOPES } from "../support/shop.ts";
import { everySignIn, expectChallenge, signInDraft, visitDraft } from "./company-v01-support.ts";
import { type DraftUser, startDraftSession } from "./session-token-agent.ts";

const MORE = { scopes: { ...SCOPES, "cards:read": { ...SCOPES["orders:read"], description: "See your cards" } } };

describe("Direct Sign-In", () => {
  test("0.1/4.4-b a broad scope is one choice, which tells of all its parts, and only what is ticked is granted", async () => {
    const { user } = await visitDraft(MORE);
    const { url, verifier } = user.oauth.authorization({ scope: "poppy:read poppy:write" });
    const page = await user.browser.submit(await user.browser.open(url));
    expect([...page.html.matchAll(/name="scope" value="([^"]+)"/g)].map(([, name]) => name)).toEqual([
      "poppy:read",
      "poppy:write",
    ]);
    expect(page.html).toContain("See your orders · See your cards");
    const { leftFor } = await user.browser.submit(page, { scope: ["poppy:read", "orders:write"] });
    const code = leftFor?.searchParams.get("code") ?? "";
    const fields = {
      grant_type: "authorization_code",
      code,
      code_verifier: verifier,
      redirect_uri: user.agent.redirectUri,
    };
    const { sessionId: session_id } = user;
    expect((await user.token(fields)).body).toEqual({
      ...{ access_token: expect.any(String), token_type: "DPoP", expires_in: 3600, scope: "poppy:read" },
      ...{ refresh_token: expect.any(String), refresh_token_expires_in: 90 * 86_400, session_id, signed_in: true },
    });
    expect((await user.call("GET /whoami")).body.scopes).toEqual(["orders:read", "cards:read"]);
  });

  test("0.1/4.4-c 0.1/4.5-a 0.1/4.5-c errors go back with iss, and only to a listed URI", async () => {
    const { shop, user } = await visitDraft();
    const back = async (scope?: string) =>
      Object.fromEntries((await user.browser.clickThrough(user.oauth.authorization({ scope }).url)).searchParams);
    for (const scope of [undefined, "poppy:all"]) {
      expect(await back(scope)).toMatchObject({ error: "invalid_scope", iss: shop.origin });
    }
    expect(await back("poppy:read")).toMatchObject({ code: expect.any(String), iss: shop.origin });
    const { url } = user.oauth.authorization({ scope: "poppy:read", redirect_uri: `${user.agent.redirectUri}/` });
    const page = await user.browser.open(url);
    expect([page.status, page.leftFor]).toEqual([400, undefined]);
  });

  test("a refused exchange spends nothing, and of four at once one wins", async () => {
    const { shop, user } = await visitDraft({ versions: ["0.1"] });
    const stranger = await startDraftSession(await shop.agent({ name: "other" }), shop.origin);
    const fields = await user.authorize();
    expectError(await user.token({ ...fields, session_id: stranger.sessionId }), 400, "invalid_session");
    expectError(await user.token({ ...fields, session_id: undefined }), 400, "invalid_request", /session_id/);
    expectError(await user.token(fields, { proof: false }), 400, "invalid_dpop_proof");
    expect((await times(4, () => user.token(fields))).map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
  });

  test("0.1/4.4-e a Session never changes account, even after it signs out", async () => {
    const { user } = await signInDraft();
    user.browser.cookies.set("customer", "bob");
    const fields = await user.authorize();
    expectError(await user.token(fields), 400, "account_mismatch");
    expect((await user.call("GET /whoami")).body.account).toBe("alice");
    await user.revoke();
    expectError(await user.token(fields), 400, "account_mismatch");
    await user.start();
    await user.token(fields);
    expect((await user.call("GET /whoami")).body.account).toBe("bob");
  });

  test("0.1/4.4-e of several accounts at once one gets the Session, and the others lose nothing", async () => {
    const { shop, user } = await visitDraft();
    const accounts = ["alice", "bob", "carol", "dan"];
    const codes = [];
    for (const account of accounts) {
      user.browser.cookies.set("customer", account);
      codes.push(await user.authorize());
    }
    const replies = await Promise.all(codes.map((fields) => user.token(fields)));
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
    for (const [index, reply] of replies.entries()) {
      if (reply.status === 200) continue;
      expectError(reply, 400, "account_mismatch");
      expect(await shop.replica().connectedAgents(accounts[index])).toEqual([]);
      await user.start();
      expect((await user.token(codes[index])).status).toBe(200);
      expect((await user.call("GET /whoami")).body.account).toBe(accounts[index]);
    }
  });
});

test("0.1/4.6-a Device Sign-In signs the Session in only once the customer allows it", async () => {
  const { shop, user } = await visitDraft(everySignIn());
  const aud = user.company.issuer.device_authorization_endpoint;
  const { body } = await user.oauth.post("device_authorization_endpoint", { scope: "poppy:read" }, { claims: { aud } });
  const poll = () =>
    user.token({ grant_type: "urn:ietf:params:oauth:grant-type:device_code", device_code: body.device_code });
  const page = await user.browser.submit(await user.browser.open(body.verification_uri_complete));
  expectError(await poll(), 400, "authorization_pending");
  await user.browser.submit(page);
  shop.advance(5);
  const { sessionId: session_id } = user;
  expect((await poll()).body).toMatchObject({ scope: "poppy:read", signed_in: true, session_id });
  expect((await user.call("GET /orders")).status).toBe(200);
});

describe.each(["0.1", "0.2"])("Mediated Sign-In in %s", (version) => {
  const endpointOf = (user: DraftUser) => user.company.poppy.auth.mediated.endpoint;
  const send = (user: DraftUser, changes = {}, scope: unknown = "poppy:read") =>
    user.call(`POST ${endpointOf(user)}`, {
      json: { scope, credentials: { email: "alice", password: "hunter2", ...changes } },
    });
  const answer = (user: DraftUser, id: string, code: unknown) =>
    user.call(`POST ${endpointOf(user)}/${id}`, { json: { code } });

  test("0.1/4.7-c gives its statuses with 200, its errors with 400, and echoes no credential", async () => {
    const { shop, user } = await visitDraft(everySignIn(), version);
    const failed = await send(user, { password: "hunter3" });
    expect([failed.status, failed.body]).toEqual([200, { status: "failed" }]);
    for (const scope of ["poppy:write", "", null]) expectError(await send(user, {}, scope), 400, "invalid_scope");
    for (const password of [undefined, 7])
      expectError(await send(user, { password }), 400, "invalid_request", /password/);
    const done = await send(user, { sign_in_id: "x" });
    expect(done.body).toMatchObject({
      status: "complete",
      scope: "poppy:read",
      signed_in: true,
      session_id: user.sessionId,
    });
    user.keep(done.body);
    expect((await user.call("GET /orders")).status).toBe(200);
    expect((await user.refresh()).status).toBe(200);
    expectError(await send(user, { email: "bob" }), 400, "account_mismatch");
    expect(done.text + JSON.stringify(shop.events)).not.toMatch(/hunter/);
    user.sessionToken = undefined;
    expectChallenge(await send(user), 401, "invalid_token");
  });

  test("0.1/4.7-e takes the one-time code only from the Session that began", async () => {
    const codes: string[] = [];
    const { shop, agent, user } = await visitDraft(everySignIn(codes), version);
    const { body } = await send(user);
    expect(body).toEqual({
      status: "code_required",
      sign_in_id: expect.stringMatching(/^[\w-]{1,256}$/),
      code: { sent_to: "Text number 1" },
      expires_at: new Date(shop.clock() + 600_000).toISOString(),
    });
    const other = await startDraftSession(agent, shop.origin, version);
    expectError(await answer(other, body.sign_in_id, codes[0]), 404, "sign_in_not_found");
    expectError(await answer(user, "sgn_unknown", codes[0]), 404, "sign_in_not_found");
    const grant_type = "https://personalagentprotocol.org/grant/mediated-sign-in";
    expectError(
      await user.oauth.token({ grant_type, sign_in_id: body.sign_in_id, one_time_code: codes[0] }),
      400,
      "invalid_grant",
    );
    expect((await answer(user, body.sign_in_id, "wrong")).body).toEqual(body);
    expect((await answer(user, body.sign_in_id, codes[0])).body).toMatchObject({ status: "complete", signed_in: true });
  });

  test("0.1/4.7-b limits attempts, and a sign-in stays failed or expired", async () => {
    const codes: string[] = [];
    const { shop, user } = await visitDraft({ ...everySignIn(codes), limits: { guesses: 2 } }, version);
    const [guessed, late] = [(await send(user)).body.sign_in_id, (await send(user)).body.sign_in_id];
    expectError(await send(user), 429, "rate_limited");
    const statuses = [];
    for (let turn = 0; turn < 5; turn++) statuses.push((await answer(user, guessed, "wrong")).body.status);
    expect(statuses).toEqual([...Array(4).fill("code_required"), "failed"]);
    shop.advance(600);
    expect((await answer(user, guessed, codes[0])).body).toEqual({ status: "failed" });
    expect((await answer(user, late, codes[1])).body).toEqual({ status: "expired" });
  });
});

describe("an Account Token", () => {
  test("0.1/4.8-a is no Session Token, and is only its client's, with any DPoP key", async () => {
    const { shop, agent, user } = await signInDraft();
    const stranger = await startDraftSession(await shop.agent({ name: "other" }), shop.origin);
    expectError(await stranger.refresh({ refresh_token: user.accountToken }), 400, "invalid_grant");
    for (const token of [user.accountToken, user.sessionToken])
      expectError(await stranger.revoke(token), 400, "invalid_grant");
    user.key = (await startDraftSession(agent, shop.origin)).key;
    expect((await user.refresh()).status).toBe(200);
    user.sessionToken = user.accountToken;
    expectChallenge(await user.call("GET /menu"), 401, "invalid_token");
  });

  test("0.1/4.8-b signs in only a Session of its User that has used no other account", async () => {
    const { shop, agent, user } = await signInDraft();
    const { accountToken: refresh_token } = user;
    expectError(await (await startDraftSession(agent, shop.origin)).refresh({ refresh_token }), 400, "invalid_session");
    await user.start();
    user.browser.cookies.set("customer", "bob");
    await user.signIn();
    expectError(await user.refresh({ refresh_token }), 400, "account_mismatch");
  });

  test("0.1/4.8-f starts a signed-in Session or signs one in, and use does not prolong it", async () => {
    const { shop, user } = await signInDraft({ lifetimes: { grant: 1000 } });
    const first = user.sessionId;
    shop.advance(400);
    expect((await user.refresh({ session_id: undefined })).body).toMatchObject({
      signed_in: true,
      refresh_token_expires_in: 600,
    });
    expect(user.sessionId).not.toBe(first);
    expect((await user.call("GET /whoami")).body).toMatchObject({ account: "alice", session: { userId: user.userId } });
    const { session_id } = (await user.start()).body;
    expect((await user.refresh()).body).toMatchObject({ session_id, signed_in: true });
    shop.advance(600);
    expectError(await user.refresh(), 400, "invalid_grant");
    expectChallenge(await user.call("GET /orders"), 403, "sign_in_required");
    expect((await user.renew()).body).toMatchObject({ session_id, signed_in: false });
  });

  test.each(["revoked", "disconnected"])(
    "A13 0.1/4.9-a 0.1/4.9-b that is %s signs all its Sessions out at once",
    async (how) => {
      const { shop, agent, user } = await signInDraft();
      const first = user.sessionToken;
      await user.refresh({ session_id: undefined });
      await (how === "revoked" ? user.revoke() : shop.replica().disconnect("alice", agent.clientId));
      for (const token of [first, user.sessionToken]) {
        user.sessionToken = token;
        expectChallenge(await user.call("GET /orders"), 403, "sign_in_required");
        expect((await user.call("GET /menu")).status).toBe(200);
      }
    },
  );

  test("that was superseded can be revoked, and the Session stays signed in", async () => {
    const { user } = await signInDraft();
    const { accountToken } = user;
    await user.signIn();
    await user.revoke(accountToken);
    expect((await user.call("GET /orders")).status).toBe(200);
  });
});
