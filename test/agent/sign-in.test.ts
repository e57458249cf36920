import { createHash } from "node:crypto";
import { createLocalJWKSet, jwtVerify } from "jose";
import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { challenge, dropped, json, openWorld, redirectTo, tokensOf } from "../support/mock-company.ts";

const invalidToken = () => challenge(401, 'Bearer error="invalid_token"');

describe("Direct Sign-In", () => {
  test("1.0/4.2-b 1.0/4.2-c 1.0/4.2-p 1.0/4.7-h 1.0/4.5-n asks for a code with PKCE, and redeems it with the verifier", async () => {
    const { agent, company, connect, comeBack, redirectFor } = openWorld();
    const shop = await connect();
    const { url } = await shop.signIn({ scopes: ["read", "write"] });
    const { redirect_uris } = await (await agent.fetch(new Request(agent.clientId))).json();
    expect((await comeBack(redirectFor(url))).status).toBe(200);

    const { code, code_verifier = "", redirect_uri } = company.tokenRequests[0]?.form ?? {};
    expect([code, redirect_uri]).toEqual(["the-one-time-code", redirect_uris[0]]);
    expect(url.split("?")[0]).toBe("https://auth.shop.example/authorize");
    expect(Object.fromEntries(new URL(url).searchParams)).toEqual({
      response_type: "code",
      client_id: agent.clientId,
      redirect_uri,
      scope: "read write",
      state: expect.stringMatching(/.{22}/),
      code_challenge: createHash("sha256").update(code_verifier).digest("base64url"),
      code_challenge_method: "S256",
      prompt: "consent",
    });
    expect(await shop.grantedScopes()).toEqual(["read", "write"]);
  });

  test("1.0/4.1-f 1.0/4.1-g 1.0/4.1-j 1.0/4.1-k 1.0/4.2-g 1.0/4.4-a 1.0/4.6-a signs a new assertion for each request", async () => {
    const { agent, company, signedIn, advance, now } = openWorld();
    const shop = await signedIn();
    advance(3600);
    await shop.call("my_orders");
    await shop.signOut();
    const keys = createLocalJWKSet(
      await (await agent.fetch(new Request(agent.clientId.replace("client.json", "jwks.json")))).json(),
    );
    const ids = new Set();
    for (const { form } of [...company.tokenRequests, ...company.revocations]) {
      const rules = {
        issuer: agent.clientId,
        subject: agent.clientId,
        currentDate: new Date(now()),
        clockTolerance: 3601,
      };
      const { payload } = await jwtVerify(form.client_assertion ?? "", keys, rules);
      expect(form.client_assertion_type).toBe("urn:ietf:params:oauth:client-assertion-type:jwt-bearer");
      expect(payload.aud).toBe("https://auth.shop.example");
      expect(Number(payload.exp) - Number(payload.iat)).toBeLessThanOrEqual(300);
      ids.add(payload.jti);
    }
    expect(ids.size).toBe(3);
    expect(company.revocations[0]?.form).toMatchObject({ token: "refresh-token-2", token_type_hint: "refresh_token" });
  });

  test.each([undefined, "https://auth.other.example", "https://auth.shop.example/"])(
    "1.0/4.2-f redeems nothing if iss is %s",
    async (iss) => {
      const { company, connect, comeBack, redirectFor } = openWorld();
      const { url } = await (await connect()).signIn({ scopes: ["read"] });
      expect((await comeBack(redirectFor(url, { iss }))).status).toBe(400);
      expect(company.tokenRequests).toEqual([]);
    },
  );

  test("a forwarded link connects nobody, and the User who began can still finish, once, in any process", async () => {
    const { company, connect, comeBack, redirectFor, replica } = openWorld();
    const back = redirectFor((await (await connect()).signIn({ scopes: ["read"] })).url);
    expect([(await comeBack(back, "bo")).status, (await comeBack(back, "")).status]).toEqual([403, 403]);
    expect(company.tokenRequests).toEqual([]);

    const finish = () => replica().fetch(new Request(back, { headers: { cookie: "user=ada" } }));
    expect((await Promise.all([finish(), finish(), finish()])).map(({ status }) => status).sort()).toEqual([
      200, 400, 400,
    ]);
    expect(company.tokenRequests).toHaveLength(1);
    expect(await (await connect("bo")).grantedScopes()).toEqual([]);
  });

  test("an unknown state and an expired sign-in redeem nothing", async () => {
    const { company, connect, comeBack, redirectFor, advance } = openWorld();
    const { url } = await (await connect()).signIn({ scopes: ["read"] });
    expect((await comeBack(redirectFor(url, { state: "guess" }))).status).toBe(400);
    advance(86_401);
    expect((await comeBack(redirectFor(url))).status).toBe(400);
    expect(company.tokenRequests).toEqual([]);
  });

  test.each([
    [{}, "done"],
    [{ code: undefined, error: "access_denied" }, "declined"],
    [{ code: undefined, error: "invalid_scope" }, "failed"],
  ])("after %j it returns the User to the app's own page", async (answer, ending) => {
    const { connect, comeBack, redirectFor } = openWorld();
    const { url } = await (await connect()).signIn({ scopes: ["read"], returnTo: "/chat?id=7" });
    expect((await comeBack(redirectFor(url, answer))).headers.get("location")).toBe(
      `https://agent.example/chat?id=7&sign_in=${ending}`,
    );
  });

  test.each(["https://evil.example/", "//evil.example", "/\\evil.example", "javascript:alert(1)"])(
    "it will not return to %s",
    async (returnTo) => {
      await expect((await openWorld().connect()).signIn({ scopes: ["read"], returnTo })).rejects.toMatchObject({
        code: "invalid_argument",
      });
    },
  );

  test("needs scopes, and an app that can tell its users apart", async () => {
    await expect((await openWorld().connect()).signIn({ scopes: [] })).rejects.toThrow(/one or more/);
    await expect((await openWorld({ currentUser: undefined }).connect()).signIn({ scopes: ["read"] })).rejects.toThrow(
      /currentUser/,
    );
  });

  test("1.0/3.2-i is not started under auth.disabled", async () => {
    const { company, connect } = openWorld();
    company.poppy.auth = { disabled: true };
    const shop = await connect();
    await expect(shop.signIn({ scopes: ["read"] })).rejects.toMatchObject({ code: "sign_in_unavailable" });
    company.answers.push(challenge(401, 'Bearer scope="read"'));
    expect(having("failed", await shop.call("my_orders")).code).toBe("sign_in_unavailable");
  });

  test("1.0/4.1-o goes on signed out after unauthorized_client", async () => {
    const { company, connect, comeBack, redirectFor } = openWorld();
    const shop = await connect();
    await comeBack(
      redirectFor((await shop.signIn({ scopes: ["read"] })).url, { code: undefined, error: "unauthorized_client" }),
    );
    having("done", await shop.call("menu"));
    expect(tokensOf(company.calls)).toEqual([null]);
  });

  test("1.0/4.7-q believes the scopes that were granted, not those that it asked for", async () => {
    const { company, signedIn } = openWorld();
    company.tokenAnswers.push(() => json(company.tokens({ scope: "read" })));
    expect(await (await signedIn()).grantedScopes()).toEqual(["read"]);
  });

  test("1.0/3-k does not follow a redirect from the token endpoint", async () => {
    const { company, connect, signIn, sent } = openWorld();
    company.tokenAnswers.push(redirectTo("https://elsewhere.example/token", 307));
    expect((await signIn(await connect())).status).toBe(400);
    expect(sent.at(-1)?.url.host).toBe("auth.shop.example");
  });
});

describe("a pending sign-in", () => {
  test("is listed for its User, here and across Companies, and any process learns how it ended", async () => {
    const { agent, addCompany, connect, comeBack, redirectFor, replica, advance } = openWorld();
    addCompany("other.example");
    const first = await (await connect()).signIn({ scopes: ["read"] });
    advance(1);
    const second = await (await connect("ada", "other.example")).signIn({ scopes: ["read"] });
    const elsewhere = await replica().user("ada").connect("shop.example");
    expect(await elsewhere.pendingSignIns()).toEqual([first]);
    expect(await agent.user("ada").pendingSignIns()).toEqual([first, second]);
    expect(await agent.user("bo").pendingSignIns()).toEqual([]);

    const waiting = elsewhere.waitForSignIn(first.id);
    await comeBack(redirectFor(first.url));
    expect(await waiting).toEqual({ status: "done", scopes: ["read"] });
    expect(await agent.user("ada").pendingSignIns()).toEqual([second]);
  });

  test("can be rejected by its User alone, and then redeems nothing", async () => {
    const { company, connect, comeBack, redirectFor } = openWorld();
    const [shop, others] = [await connect(), await connect("bo")];
    const { id, url } = await shop.signIn({ scopes: ["read"] });
    expect([await others.checkSignIn(id), await others.rejectSignIn(id)]).toEqual([{ status: "expired" }, false]);
    expect([await shop.rejectSignIn(id), await shop.rejectSignIn(id)]).toEqual([true, false]);
    expect((await comeBack(redirectFor(url))).status).toBe(400);
    expect([await shop.checkSignIn(id), company.tokenRequests]).toEqual([{ status: "declined" }, []]);
  });

  test("that the Company refused has the Company's code", async () => {
    const { connect, comeBack, redirectFor } = openWorld();
    const shop = await connect();
    const { id, url } = await shop.signIn({ scopes: ["read"] });
    await comeBack(redirectFor(url, { code: undefined, error: "unauthorized_client" }));
    expect(await shop.checkSignIn(id)).toMatchObject({ status: "failed", code: "unauthorized_client" });
  });

  test("goes on after a wait for it is aborted", async () => {
    const shop = await openWorld().connect();
    const pending = await shop.signIn({ scopes: ["read"] });
    const result = await shop.waitForSignIn(pending.id, { signal: AbortSignal.timeout(20) });
    expect([result, await shop.pendingSignIns()]).toEqual([{ status: "pending", pending }, [pending]]);
  });
});

describe("more access", () => {
  test("leaves out a granted scope that the Company has retired", async () => {
    const { company, connect, signIn } = openWorld();
    company.issuerMetadata.scopes_supported = ["read", "write"];
    const shop = await connect();
    await signIn(shop, ["old", "read"]);
    expect((await shop.signIn({ scopes: ["write"] })).scopes).toEqual(["read", "write"]);
  });

  test.each([
    [401, 'Bearer scope="write"'],
    [
      403,
      'Basic realm="a, b", DPoP algs="ES256", Bearer realm="x, scope=\\"no\\"", error="insufficient_scope", scope="write"',
    ],
    [403, "bearer error=insufficient_scope"],
  ])("1.0/7-n 1.0/4.7-k %i %s asks for all the scopes still needed", async (status, header) => {
    const { company, connect, signIn } = openWorld();
    const shop = await connect();
    if (status === 403) await signIn(shop, ["read"]);
    company.answers.push(challenge(status, header));
    const scopes = status === 403 ? ["read", "write"] : ["write"];
    expect(await shop.call("change_order", { id: "1" })).toEqual({ status: "needs_sign_in", scopes, signedOut: false });
    expect((await shop.signIn({ scopes: ["write"] })).scopes).toEqual(scopes);
  });

  test("1.0/4.7-n 1.0/4.7-l tokens stay while a sign-in is pending or fails, and are revoked once replaced", async () => {
    const { company, connect, signIn } = openWorld();
    const shop = await connect();
    await signIn(shop, ["read"]);
    await shop.signIn({ scopes: ["write"] });
    company.tokenAnswers.push(json({ error: "invalid_grant" }, 400));
    await signIn(shop, ["write"]);
    await shop.call("my_orders");
    expect(company.revocations).toEqual([]);

    await signIn(shop, ["write"]);
    await shop.call("my_orders");
    expect(tokensOf(company.calls)).toEqual(["Bearer access-token-1", "Bearer access-token-3"]);
    expect(company.revocations.map(({ form }) => form.token)).toEqual(["refresh-token-1"]);
  });
});

describe("renewal", () => {
  test("an earlier refresh token is still used under auth.disabled", async () => {
    const { company, signedIn, connect, advance } = openWorld();
    await signedIn();
    company.poppy.auth = { disabled: true };
    advance(3600);
    const shop = await connect();
    await shop.call("my_orders");
    expect([shop.company.signInTypes, tokensOf(company.calls)]).toEqual([[], ["Bearer access-token-2"]]);
  });

  test("1.0/4.4-b adopts a new refresh token, and keeps the old one if none comes", async () => {
    const { company, signedIn, advance } = openWorld();
    const shop = await signedIn();
    company.tokenAnswers.push(() => json(company.tokens({ refresh_token: undefined })));
    for (let hours = 0; hours < 3; hours++) {
      advance(3600);
      await shop.call("my_orders");
    }
    expect(company.tokenRequests.slice(1).map(({ form }) => form.refresh_token)).toEqual([
      "refresh-token-1",
      "refresh-token-1",
      "refresh-token-3",
    ]);
  });

  test("twenty tasks in two processes refresh once between them", async () => {
    const { company, signedIn, advance, replica } = openWorld();
    const shops = [await signedIn(), await replica().user("ada").connect("shop.example")];
    advance(3600);
    await Promise.all(shops.flatMap((shop) => Array.from({ length: 10 }, () => shop.call("my_orders"))));
    expect(company.tokenRequests).toHaveLength(2);
    expect(new Set(tokensOf(company.calls))).toEqual(new Set(["Bearer access-token-2"]));
  });

  test("1.0/7-o invalid_token is answered by one refresh, and then by going on signed out", async () => {
    const { company, signedIn } = openWorld();
    const shop = await signedIn();
    company.answers.push(invalidToken(), invalidToken());
    having("done", await shop.call("menu"));
    expect(tokensOf(company.calls)).toEqual(["Bearer access-token-1", "Bearer access-token-2", null]);
  });

  test("1.0/5.5-g 1.0/7-o after a disconnect at the Company, the same Session goes on signed out", async () => {
    const { company, signedIn } = openWorld();
    const shop = await signedIn();
    company.answers.push(invalidToken(), challenge(401, 'Bearer scope="read"'));
    company.tokenAnswers.push(json({ error: "invalid_grant" }, 400));
    expect(await shop.call("my_orders")).toEqual({ status: "needs_sign_in", scopes: ["read"], signedOut: true });
    expect(new Set(company.calls.map(({ claims }) => claims.sid)).size).toBe(1);
    expect(await shop.grantedScopes()).toEqual([]);
  });

  test.each([dropped, () => json({ error: "invalid_grant" }, 503)])(
    "an issuer that is down costs the User no sign-in",
    async (failure) => {
      const { company, signedIn, advance } = openWorld();
      const shop = await signedIn();
      advance(3600);
      company.tokenAnswers.push(failure, failure);
      expect(having("failed", await shop.call("my_orders")).code).toBe("oauth_error");
      having("done", await shop.call("menu"));
      having("done", await shop.call("my_orders"));
      expect(tokensOf(company.calls)).toEqual([null, "Bearer access-token-4"]);
    },
  );

  test("1.0/5.6-f obeys the token endpoint's Retry-After", async () => {
    const { company, signedIn, advance } = openWorld();
    const shop = await signedIn();
    advance(3600);
    company.tokenAnswers.push(json({}, 429, { "retry-after": "60" }));
    having("failed", await shop.call("my_orders"));
    having("failed", await shop.call("my_orders"));
    expect(company.tokenRequests).toHaveLength(2);
    advance(60);
    having("done", await shop.call("my_orders"));
  });
});

describe("sign-out", () => {
  test("a User's Companies are listed, with whether each is signed in", async () => {
    const { agent, addCompany, connect, signedIn } = openWorld();
    addCompany("other.example");
    await signedIn();
    await connect("ada", "other.example");
    expect(await agent.user("ada").companies()).toEqual([
      { domain: "other.example", signedIn: false },
      { domain: "shop.example", signedIn: true },
    ]);
    expect(await agent.user("bo").companies()).toEqual([]);
  });

  test("works although the API description cannot be read", async () => {
    const { company, signedIn, connect, advance } = openWorld();
    await signedIn();
    company.routes.set(`${company.origin}/openapi.json`, dropped);
    advance(600);
    await (await connect()).signOut();
    expect(company.revocations).toHaveLength(1);
  });

  test("holds while the Company is down, and maintain revokes later, trying once an hour", async () => {
    const { agent, company, signedIn, advance, replica, rows } = openWorld();
    await signedIn();
    const wellKnown = `${company.origin}/.well-known/poppy.json`;
    company.routes.set(wellKnown, dropped);
    advance(600);
    await expect(agent.user("ada").signOut("shop.example")).rejects.toMatchObject({ code: "connection_lost" });
    expect(await agent.user("ada").companies()).toEqual([{ domain: "shop.example", signedIn: false }]);
    await agent.maintain();

    company.routes.set(wellKnown, () => json(company.poppy));
    await agent.maintain();
    expect(company.revocations).toEqual([]);
    advance(3600);
    await Promise.all([agent.maintain(), replica().maintain()]);
    expect(company.revocations.map(({ form }) => form.token)).toEqual(["refresh-token-1"]);
    expect(await rows("papaver_agent_grants")).toBe("[[]]");
  });

  test("maintain revokes no token in use, and shows none to a Company's new issuer", async () => {
    const { agent, company, addCompany, signedIn, advance } = openWorld();
    const shop = await signedIn();
    await agent.maintain();
    expect([company.revocations, await shop.grantedScopes()]).toEqual([[], ["read", "write"]]);

    company.routes.set(`${company.issuer}/revoke`, dropped);
    await expect(shop.signOut()).rejects.toMatchObject({ code: "oauth_error" });
    const successor = addCompany("shop.example", "https://new.shop.example");
    advance(600);
    await agent.maintain();
    expect(successor.revocations).toEqual([]);
  });

  test("1.0/5.5-e 1.0/5.5-g revokes, and stops every process from using the token", async () => {
    const { company, signedIn, replica } = openWorld();
    const shop = await signedIn();
    const elsewhere = await replica().user("ada").connect("shop.example");
    await elsewhere.call("menu");
    await shop.signOut();
    await elsewhere.call("menu");
    expect(tokensOf(company.calls)).toEqual(["Bearer access-token-1", null]);
    expect(company.calls[1]?.claims.sid).toBe(company.calls[0]?.claims.sid);
    expect(company.revocations.map(({ form }) => form.token)).toEqual(["refresh-token-1"]);
  });

  test("1.0/5.5-e a revocation that fails is reported, stops the token's use, and is made up for", async () => {
    const { company, signedIn, connect, signIn } = openWorld();
    const revoke = company.routes.get(`${company.issuer}/revoke`);
    await signedIn();
    company.routes.set(`${company.issuer}/revoke`, () => json({}, 503));
    const shop = await connect();
    await signIn(shop);
    await expect(shop.signOut()).rejects.toMatchObject({ code: "oauth_error" });
    expect(await shop.grantedScopes()).toEqual([]);

    if (revoke) company.routes.set(`${company.issuer}/revoke`, revoke);
    await shop.signOut();
    await shop.signOut();
    expect(company.revocations.map(({ form }) => form.token).sort()).toEqual(["refresh-token-1", "refresh-token-2"]);
  });

  test("1.0/5.5-e during a refresh, it revokes the token that the refresh brings", async () => {
    const { company, signedIn, advance } = openWorld();
    const shop = await signedIn();
    advance(3600);
    let signedOut: Promise<void> | undefined;
    company.tokenAnswers.push(async () => {
      signedOut = shop.signOut();
      await expect.poll(() => shop.grantedScopes()).toEqual([]);
      return json(company.tokens());
    });
    await shop.call("menu");
    await signedOut;
    expect(tokensOf(company.calls)).toEqual([null]);
    expect(company.revocations.map(({ form }) => form.token)).toEqual(["refresh-token-2"]);
  });

  test("1.0/5.4-c the next sign-in gets a new Session, since it may be another account", async () => {
    const { company, signedIn, signIn } = openWorld();
    const shop = await signedIn();
    await shop.call("menu");
    await shop.signOut();
    await signIn(shop);
    await shop.call("menu");
    expect(company.calls[1]?.claims.sid).not.toBe(company.calls[0]?.claims.sid);
  });
});
