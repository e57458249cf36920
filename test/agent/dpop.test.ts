import { createHash } from "node:crypto";
import { calculateJwkThumbprint, EmbeddedJWK, type JWK, jwtVerify } from "jose";
import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { dropped, json, openWorld, refusal, type Sent, tokensOf } from "../support/mock-company.ts";

const keyOf = (sent?: Sent) => calculateJwkThumbprint(sent?.proof?.header.jwk as JWK);
const noncesOf = (requests: Sent[]) => requests.map(({ proof }) => proof?.claims.nonce);
const issuerNonce = (nonce: string) => json({ error: "use_dpop_nonce" }, 400, { "dpop-nonce": nonce });
const serviceNonce = (nonce: string) =>
  json({}, 401, { "www-authenticate": 'DPoP error="use_dpop_nonce"', "dpop-nonce": nonce });

function openDpopWorld() {
  const world = openWorld();
  world.company.offerDpop();
  return world;
}

describe("DPoP", () => {
  test("1.0/4.5-b 1.0/4.5-c proves a key with each token request where the issuer lists ES256, and binds the code to it", async () => {
    const { company, connect, comeBack, redirectFor } = openDpopWorld();
    const { url } = await (await connect()).signIn({ scopes: ["read"] });
    await comeBack(redirectFor(url));
    const [request] = company.tokenRequests;
    const { payload } = await jwtVerify(request?.headers.get("dpop") ?? "", EmbeddedJWK, { typ: "dpop+jwt" });
    expect(payload).toEqual({
      htm: "POST",
      htu: `${company.issuer}/token`,
      iat: expect.any(Number),
      jti: expect.any(String),
    });
    expect(new URL(url).searchParams.get("dpop_jkt")).toBe(await keyOf(request));
  });

  test("sends no proof where the issuer lists only other algorithms, and takes no bound token there", async () => {
    const { company, connect, signIn } = openWorld();
    company.issuerMetadata.dpop_signing_alg_values_supported = ["PS256"];
    company.tokenAnswers.push(() => json(company.tokens({ token_type: "DPoP" })));
    expect((await signIn(await connect())).status).toBe(400);
    expect(company.tokenRequests.map(({ proof }) => proof)).toEqual([undefined]);
  });

  test("1.0/5.2-j a bound token goes with a proof, by another key than the Session JWT's", async () => {
    const { company, signedIn } = openDpopWorld();
    await (await signedIn()).call("my_orders");
    const [call] = company.calls;
    const ath = createHash("sha256").update("access-token-1").digest("base64url");
    const { payload } = await jwtVerify(call?.headers.get("dpop") ?? "", EmbeddedJWK, { typ: "dpop+jwt" });
    expect([payload, call?.claims]).toMatchObject([{ htm: "GET", htu: `${company.origin}/api/orders`, ath }, { ath }]);
    expect(await keyOf(call)).toBe(await keyOf(company.tokenRequests[0]));
    expect(await keyOf(call)).not.toBe(call?.jwtHeader.kid);
  });

  test("1.0/4.5-a the scheme follows each token's type", async () => {
    const { company, signedIn, advance } = openDpopWorld();
    const shop = await signedIn();
    await shop.call("my_orders");
    company.tokenAnswers.push(() => json(company.tokens({ token_type: "Bearer" })));
    advance(3600);
    await shop.call("my_orders");
    expect(tokensOf(company.calls)).toEqual(["DPoP access-token-1", "Bearer access-token-2"]);
    expect(company.calls[1]?.proof).toBeUndefined();
  });

  test("1.0/4.4-e every refresh proves the same key, in any process, even once the issuer stops listing DPoP", async () => {
    const { company, signedIn, advance, replica } = openDpopWorld();
    await signedIn();
    for (const listed of [["ES256"], undefined]) {
      company.issuerMetadata.dpop_signing_alg_values_supported = listed;
      advance(3600);
      await (await replica().user("ada").connect("shop.example")).call("my_orders");
    }
    const keys = await Promise.all(company.tokenRequests.map(keyOf));
    expect(keys).toEqual([keys[0], keys[0], keys[0]]);
  });

  test("1.0/4.5-d another User or Company sees another key, and none of the first one's nonces", async () => {
    const { company, addCompany, connect, signIn } = openDpopWorld();
    const other = addCompany("other.example");
    other.offerDpop();
    company.tokenAnswers.push(() => json(company.tokens(), 200, { "dpop-nonce": "for-ada" }));
    await signIn(await connect());
    await signIn(await connect("bo"), ["read"], { user: "bo" });
    await signIn(await connect("ada", other.domain), ["read"], { from: other });
    const requests = [...company.tokenRequests, ...other.tokenRequests];
    expect(new Set(await Promise.all(requests.map(keyOf))).size).toBe(3);
    expect(noncesOf(requests)).toEqual([undefined, undefined, undefined]);
  });

  test("takes nonces from the issuer and from a service, and keeps them apart", async () => {
    const { company, signedIn, advance } = openDpopWorld();
    company.tokenAnswers.push(issuerNonce("i1"));
    const shop = await signedIn();
    company.answers.push(serviceNonce("s1"), json({}, 200, { "dpop-nonce": "s2" }));
    having("done", await shop.call("my_orders"));
    advance(3600);
    having("done", await shop.call("my_orders"));
    expect(noncesOf(company.tokenRequests)).toEqual([undefined, "i1", "i1"]);
    expect(noncesOf(company.calls)).toEqual([undefined, "s1", "s2"]);
    expect(new Set(company.tokenRequests.map(({ form }) => form.client_assertion)).size).toBe(3);
  });

  test("endless demands for a nonce fail a write, which is not in doubt, and cost no sign-in", async () => {
    const { company, signedIn, advance } = openDpopWorld();
    const shop = await signedIn();
    company.answers.push(serviceNonce("s1"), serviceNonce("s2"));
    expect(having("failed", await shop.call("change_order", { id: "1" })).code).toBe("use_dpop_nonce");
    advance(3600);
    company.tokenAnswers.push(issuerNonce("i1"), issuerNonce("i2"));
    expect(having("failed", await shop.call("my_orders")).code).toBe("oauth_error");
    having("done", await shop.call("my_orders"));
  });
});

describe("Pushed Authorization Requests", () => {
  test("1.0/4.2-h 1.0/4.2-i 1.0/4.2-k 1.0/4.2-l pushes when the link is opened, with an assertion and a proof", async () => {
    const { agent, company, connect, follow, comeBack, redirectFor, advance } = openDpopWorld();
    const pushes = company.offerPar();
    company.issuerMetadata.require_pushed_authorization_requests = true;
    const shop = await connect();
    const { url } = await shop.signIn({ scopes: ["read"] });
    expect([new URL(url).origin, pushes]).toEqual(["https://agent.example", []]);

    advance(7200);
    const query = new URLSearchParams({ client_id: agent.clientId, request_uri: "urn:request:1" });
    expect(await follow(url)).toBe(`${company.issuer}/authorize?${query}`);
    const [push] = pushes;
    expect(push?.form).toMatchObject({
      response_type: "code",
      scope: "read",
      prompt: "consent",
      code_challenge_method: "S256",
      client_assertion: expect.stringMatching(/^eyJ/),
    });
    await comeBack(redirectFor(`${company.issuer}?${push?.body}`));
    expect(await shop.grantedScopes()).toEqual(["read"]);
    expect(await keyOf(push)).toBe(await keyOf(company.tokenRequests[0]));
  });

  test("1.0/4.2-j pushes wherever the endpoint is listed, but for nobody but the User who began", async () => {
    const { company, connect, comeBack, follow } = openWorld();
    const pushes = company.offerPar();
    const { url } = await (await connect()).signIn({ scopes: ["read"] });
    expect([(await comeBack(url, "bo")).status, (await comeBack(`${url}x`)).status, pushes]).toEqual([403, 400, []]);
    expect(await follow(url)).toContain("request_uri=");
  });

  test("an outage leaves the link good, and a refusal ends the sign-in", async () => {
    const { company, connect, comeBack } = openWorld();
    company.offerPar([dropped, refusal("unauthorized_client")]);
    const shop = await connect();
    const { id, url } = await shop.signIn({ scopes: ["read"], returnTo: "/chat" });
    expect((await comeBack(url)).status).toBe(502);
    expect((await comeBack(url)).headers.get("location")).toBe("https://agent.example/chat?sign_in=failed");
    expect(await shop.checkSignIn(id)).toMatchObject({ status: "failed", code: "unauthorized_client" });
  });

  test("Direct Sign-In is not offered where PAR is required but has no endpoint", async () => {
    const { company, connect } = openWorld();
    company.issuerMetadata.require_pushed_authorization_requests = true;
    expect((await connect()).company.signInTypes).toEqual([]);
  });
});
