import { decodeJwt } from "jose";
import { describe, expect, test } from "vitest";
import { json, tokensOf } from "../support/mock-company.ts";
import { BOTH, DRAFTS, openDraft, PASSWORD, tokenError } from "./session-token-company.ts";

const DONE = { status: "done" };
const READ = ["poppy:read"];
const credentials = { email: "ada@example.com", password: PASSWORD };

describe.each(DRAFTS)("sign-in in %s", (version) => {
  test("0.1/4.4-c: Direct Sign-In asks for the scopes that a call named, and signs in the same Session", async () => {
    const { connect, signIn, company, draft } = openDraft(version);
    const shop = await connect();
    expect(await shop.call("my_orders", {})).toEqual({ status: "needs_sign_in", scopes: READ, signedOut: false });
    await signIn(shop, READ);
    expect(await shop.call("my_orders", {})).toMatchObject(DONE);
    expect(tokensOf(company.calls)).toEqual([`DPoP ${draft.issued[1]?.access_token}`]);
    await signIn(shop, ["addresses", "poppy:browser-sign-in"]);
    expect(draft.issued.at(-1)).toMatchObject({ scope: "poppy:read addresses", session_id: "ses_1" });
    expect(company.revocations.map(({ form }) => form.token)).toEqual([draft.issued[1]?.refresh_token]);
    await expect(shop.signIn({ scopes: ["addresses"], type: "device" })).rejects.toThrow(
      "grants only poppy:read poppy:write",
    );
  });

  test.each([
    [BOTH, READ],
    [["addresses"], ["addresses"]],
  ])("sign_in_required without scopes, where %j are offered", async (scopes, expected) => {
    const { connect, company, draft } = openDraft(version);
    Object.assign(draft.auth, { direct: { scopes }, device: undefined, mediated: undefined });
    company.answers.push(tokenError(403, "sign_in_required"));
    expect(await (await connect()).call("menu", {})).toMatchObject({ status: "needs_sign_in", scopes: expected });
  });

  test("0.1/4.4-a, 0.1/4.5-b: the link is left to the User, and a wrong state or iss redeems nothing", async () => {
    const { connect, comeBack, redirectFor, sent, company } = openDraft(version);
    const shop = await connect();
    const { url, id } = await shop.signIn({ scopes: READ });
    await comeBack(redirectFor(url, { state: "another" }));
    await comeBack(redirectFor(url, { iss: `${company.issuer}/` }));
    expect(await shop.checkSignIn(id)).toMatchObject({ status: "failed" });
    expect(sent.filter((each) => /authorize|token/.test(each.url.pathname))).toEqual([]);
  });

  test("Device Sign-In polls with session_id, in a new Session if that one has ended", async () => {
    const { connect, company, draft, advance } = openDraft(version);
    const shop = await connect();
    const { id } = await shop.signIn({ scopes: BOTH, type: "device" });
    advance(5);
    expect(await shop.checkSignIn(id)).toMatchObject({ status: "pending" });
    Object.assign(draft.sessions.get("ses_1") ?? {}, { ended: true });
    draft.deviceApproved = true;
    advance(5);
    expect(await shop.checkSignIn(id)).toEqual({ status: "done", scopes: BOTH });
    expect(await shop.call("my_orders", {})).toMatchObject(DONE);
    expect(company.tokenRequests.map(({ form }) => form.session_id)).toEqual([
      undefined,
      "ses_1",
      "ses_1",
      undefined,
      "ses_2",
    ]);
  });

  test("a device link must be on the issuer's host or in poppy_domains", async () => {
    const { connect, company } = openDraft(version);
    company.issuerMetadata.poppy_domains = ["shop.example", "shop.test"];
    const shop = await connect();
    const start = (verification_uri: string) => {
      company.offerDevice({ verification_uri, verification_uri_complete: undefined });
      return shop.signIn({ scopes: READ, type: "device" });
    };
    expect(await start("https://id.shop.test/d")).toMatchObject({ url: "https://id.shop.test/d" });
    await expect(start("https://bank.example/d")).rejects.toMatchObject({ code: "sign_in_failed" });
  });

  test("0.1/4.7-a, 0.1/4.7-d, 0.1/4.8-d, 0.1/4.8-e: Mediated Sign-In with a code leaves no secret anywhere", async () => {
    const { connect, draft, sent, events, rows } = openDraft(version);
    draft.wantsCode = true;
    const shop = await connect();
    const { id } = await shop.signIn({ scopes: READ, type: "mediated" });
    const results: unknown[] = [];
    for (const answer of [{ credentials }, { code: "000000" }, { code: "123456" }])
      results.push(await shop.continueSignIn(id, answer));
    results.push(await shop.call("my_orders", {}));
    const waiting = { pending: { needs: "code", sentTo: "Text to 71" } };
    expect(results).toMatchObject([waiting, waiting, { status: "done", scopes: READ }, DONE]);
    expect(draft.mediatedRequests.map(({ body }) => JSON.parse(body))).toEqual([
      { scope: "poppy:read", credentials },
      { code: "000000" },
      { code: "123456" },
    ]);
    expect(sent.filter(({ body }) => body.includes("horse")).map(({ url }) => url.pathname)).toEqual(["/sign-in"]);
    const stored = await rows("papaver_agent_sessions", "papaver_agent_grants", "papaver_agent_sign_ins");
    expect(JSON.stringify([events, results, stored, sent.map(({ url }) => url)])).not.toMatch(/horse|p[as]t_\w{8}-/);
    expect(JSON.stringify(events)).not.toContain("eyJ");
  });

  test.each([
    [{ status: "failed" }, 200, { status: "failed", code: "invalid_grant" }],
    [{ status: "failed", error_description: PASSWORD }, 400, { status: "failed", code: "invalid_grant" }],
    [{ status: "expired" }, 200, { status: "expired" }],
    [{ error: "sign_in_not_found" }, 404, { status: "expired" }],
    [{ error: "invalid_scope" }, 400, { status: "failed", code: "invalid_scope" }],
    [{ error: "account_mismatch" }, 400, { status: "failed", code: "account_mismatch" }],
  ])("Mediated Sign-In answered with %j and %i", async (body, status, expected) => {
    const { connect, company, draft } = openDraft(version);
    draft.mount(`${company.issuer}/sign-in`, () => json(body, status));
    const shop = await connect();
    const result = await shop.continueSignIn((await shop.signIn({ scopes: READ, type: "mediated" })).id, {
      credentials,
    });
    expect(result).toMatchObject(expected);
    expect(JSON.stringify(result)).not.toContain(PASSWORD);
  });

  test("a wrong password is sent once, even if it is answered with 401", async () => {
    const { connect, company, draft, sent } = openDraft(version);
    draft.mount(`${company.issuer}/sign-in`, () => json({ status: "failed" }, 401));
    const shop = await connect();
    const { id } = await shop.signIn({ scopes: READ, type: "mediated" });
    expect(await shop.continueSignIn(id, { credentials })).toMatchObject({ status: "failed", code: "invalid_grant" });
    expect(sent.filter(({ body }) => body.includes(PASSWORD))).toHaveLength(1);
  });

  test.each([
    ["nothing more", () => new Response(null, { status: 401 })],
    ["a page", () => new Response("Wrong password", { status: 401, headers: { "www-authenticate": "DPoP" } })],
    ["invalid_token", () => tokenError(401, "invalid_token")],
    ["sign_in_required", () => tokenError(401, "sign_in_required")],
  ])("a password that gets 401 and %s is sent once", async (_, answer) => {
    const { signedIn, company, draft, sent } = openDraft(version);
    const shop = await signedIn();
    draft.mount(`${company.issuer}/sign-in`, answer);
    const { id } = await shop.signIn({ scopes: READ, type: "mediated" });
    await expect(shop.continueSignIn(id, { credentials })).rejects.toMatchObject({ code: "oauth_error" });
    expect(sent.filter(({ body }) => body.includes(PASSWORD))).toHaveLength(1);
  });

  test("a password is not spent on a Session that has ended unnoticed", async () => {
    const { connect, draft, sent } = openDraft(version);
    const shop = await connect();
    await shop.call("menu", {});
    Object.assign(draft.sessions.get("ses_1") ?? {}, { ended: true });
    const { id } = await shop.signIn({ scopes: READ, type: "mediated" });
    expect(await shop.continueSignIn(id, { credentials })).toMatchObject(DONE);
    expect(sent.filter(({ body }) => body.includes(PASSWORD))).toHaveLength(1);
  });

  test("0.1/4.8-c: a rotated Account Token is used from then on, by every process", async () => {
    const { signedIn, replica, draft, advance } = openDraft(version);
    const shops = [await signedIn(), await replica().user("ada").connect("shop.example", { as: "second" })];
    for (const rotates of [true, false, true]) {
      draft.rotates = rotates;
      advance(3600);
      expect(await Promise.all(shops.map((shop) => shop.call("my_orders", {})))).toMatchObject([DONE, DONE]);
    }
  });

  test.each(["Agent", "Company"])(
    "after a sign-out at the %s the Session goes on, and another account gets a new one",
    async (side) => {
      const { signedIn, signIn, draft } = openDraft(version);
      const shop = await signedIn();
      if (side === "Agent") await shop.signOut();
      else draft.disconnect();
      expect(await shop.call("my_orders", {})).toMatchObject({ status: "needs_sign_in", signedOut: true });
      expect([draft.accountTokens.size, draft.issued.at(-1)]).toMatchObject([
        0,
        { session_id: "ses_1", signed_in: false },
      ]);
      draft.account = "another";
      await signIn(shop);
      expect(await shop.call("my_orders", {})).toMatchObject(DONE);
      expect([...draft.sessions.values()].map(({ account }) => account)).toEqual(["ada's", "another"]);
    },
  );

  test("account_mismatch moves a sign-in to a new Session", async () => {
    const { signedIn, draft } = openDraft(version);
    const shop = await signedIn();
    draft.account = "another";
    const { id } = await shop.signIn({ scopes: READ, type: "mediated" });
    expect(await shop.continueSignIn(id, { credentials })).toMatchObject(DONE);
    expect(draft.issued.at(-1)).toMatchObject({ session_id: "ses_2", signed_in: true });
  });

  test("an Account Token stays with its client when the Company moves on to 1.0", async () => {
    const { signedIn, company, draft, replica } = openDraft(version);
    await signedIn();
    company.poppy.protocol_version = "1.0";
    company.routes.set(`${company.origin}/.well-known/oauth-protected-resource`, () => json(company.domainMetadata));
    Object.assign(company.issuerMetadata, {
      protected_resources: [company.origin],
      grant_types_supported: ["refresh_token"],
    });
    const shop = await replica().user("ada").connect("shop.example");
    expect([shop.company.version, await shop.grantedScopes()]).toEqual(["1.0", []]);
    await shop.signOut();
    expect(draft.accountTokens.size).toBe(0);
  });
});

test("a password that gets 401 with an error of the Company's own is sent once", async () => {
  const { connect, company, draft } = openDraft("0.1");
  let attempts = 0;
  draft.mount(`${company.issuer}/sign-in`, () => json({ error: "wrong_password", attempts: ++attempts }, 401));
  const shop = await connect();
  const { id } = await shop.signIn({ scopes: ["poppy:read"], type: "mediated" });
  const answering = shop.continueSignIn(id, { credentials: { email: "ada@example.com", password: "wrong" } });
  await expect(answering).rejects.toMatchObject({ code: "oauth_error" });
  expect(attempts).toBe(1);
});

describe("a Company that takes only its token endpoint as a client assertion's aud", () => {
  const audiences = (sent) =>
    sent.flatMap(({ form }) => (form.client_assertion ? decodeJwt(form.client_assertion).aud : []));

  test("gets that in 0.1, after one refusal", async () => {
    const { signedIn, company, draft, sent } = openDraft("0.1");
    draft.clientAudience = `${company.issuer}/token`;
    const shop = await signedIn();
    expect(await shop.call("my_orders", {})).toMatchObject(DONE);
    await shop.signOut();
    expect(draft.accountTokens.size).toBe(0);
    expect(audiences(sent)).toEqual([company.issuer, ...Array(3).fill(draft.clientAudience)]);
  });

  test.each([
    ["in 0.2", "0.2", (issuer) => `${issuer}/token`],
    ["if it could be another Company's", "0.1", () => "https://other.example/token"],
  ])("does not get it %s", async (_, version, endpointOf) => {
    const { connect, company, draft, sent } = openDraft(version);
    draft.clientAudience = endpointOf(company.issuer);
    company.issuerMetadata.token_endpoint = draft.clientAudience;
    company.routes.set(draft.clientAudience, () => json({ error: "invalid_client" }, 401));
    expect(await (await connect()).call("menu", {})).toMatchObject({ status: "failed" });
    expect(audiences(sent)).toEqual([company.issuer]);
  });

  test("is asked twice at most when it refuses both", async () => {
    const { connect, draft, sent } = openDraft("0.1");
    draft.clientAudience = "neither";
    expect(await (await connect()).call("menu", {})).toMatchObject({ status: "failed" });
    expect(audiences(sent)).toHaveLength(2);
  });
});
