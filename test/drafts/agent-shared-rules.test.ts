/* Where a draft is silent or looser than 1.0, and the Agent does what is safe in both. */
import { decodeJwt, decodeProtectedHeader } from "jose";
import type { AgentOptions } from "papaver/agent";
import { describe, expect, test } from "vitest";
import { having } from "../support/app.ts";
import { json, type MockCompany, openWorld, refusal, tokensOf } from "../support/mock-company.ts";
import { speak03 } from "./agent-mocks.ts";

const API = "https://shop.example/api";
const API_METADATA = "https://shop.example/.well-known/oauth-protected-resource/api";

describe.each(["0.4", "0.3"])("%s", (version) => {
  function speak(company: MockCompany) {
    if (version === "0.3") speak03(company);
    else company.poppy.protocol_version = version;
    return company;
  }

  function open(options?: Partial<AgentOptions>) {
    const world = openWorld(options);
    speak(world.company);
    return world;
  }

  test("takes a domain with no port at 443, and at another port only one that states it", async () => {
    const { connect, addCompany } = open({ network: { dangerouslyAllowPrivateHosts: ["a.example", "b.example"] } });
    expect((await connect("ada", "shop.example:443")).company).toMatchObject({ version, domain: "shop.example" });

    speak(addCompany("a.example:8443", "https://auth.a.test.example"));
    expect((await connect("ada", "a.example:8443")).company).toMatchObject({ version, domain: "a.example:8443" });

    // Otherwise any port of a host could speak for the Company at 443.
    const silent = speak(addCompany("b.example:8443", "https://auth.b.test.example"));
    silent.poppy.organization = { name: "Mock Shop", domain: "b.example" };
    await expect(connect("ada", "b.example:8443")).rejects.toThrow("was served by b.example:8443");
  });

  test("signs a delegation and a short assertion with ES256, which every Company accepts", async () => {
    const { company, signedIn } = open();
    await (await signedIn()).call("menu");
    const assertion = company.tokenRequests[0]?.form.client_assertion ?? "";
    const { iat = Number.NaN, exp = Number.NaN } = decodeJwt(assertion);
    expect(exp - iat).toBeGreaterThan(0);
    expect(exp - iat).toBeLessThanOrEqual(300);
    expect(decodeProtectedHeader(assertion).alg).toBe("ES256");
    expect(decodeProtectedHeader(String(company.calls[0]?.jwtHeader.poppy_dlg))).toMatchObject({
      alg: "ES256",
      typ: "poppy-delegation+jwt",
    });
  });

  test("gives each User a sid and a delegated key of their own", async () => {
    const { company, connect } = open();
    for (const user of ["ada", "bo"]) await (await connect(user)).call("menu");
    const [ada, bo] = company.calls;
    expect(ada?.claims.sid).not.toBe(bo?.claims.sid);
    expect(ada?.jwtHeader.kid).not.toBe(bo?.jwtHeader.kid);
  });

  test("keeps a DPoP key at refresh, and has another for another User", async () => {
    const { company, signedIn, connect, signIn, advance } = open();
    company.offerDpop();
    const shop = await signedIn();
    advance(3600);
    having("done", await shop.call("my_orders"));
    await signIn(await connect("bo"), ["read"], { user: "bo" });
    const [first, refresh, other] = company.tokenRequests.map(({ proof }) => proof?.header.jwk?.x);
    expect([first, refresh, other]).toEqual([expect.any(String), first, expect.any(String)]);
    expect(other).not.toBe(first);
  });

  test("reads scopes from both lists, prefers auth.scopes, and gives the names of 0.1 no meaning", async () => {
    const { company, connect } = open();
    company.issuerMetadata.scopes_supported = ["poppy:read"];
    company.domainMetadata.scopes_supported = ["gifts"];
    company.poppy.auth = { scopes: { read: "From poppy.json" } };
    const { scopes } = (await connect()).company;
    expect(Object.fromEntries(scopes.map(({ name, description }) => [name, description]))).toStrictEqual({
      "poppy:read": undefined,
      gifts: undefined,
      read: "From poppy.json",
      write: "Change orders",
    });
    expect(scopes.find(({ name }) => name === "poppy:read")?.changes).toBe("irreversible");
  });

  test.each([
    [API, [undefined, API], "Bearer access-token-2"],
    ["https://other.example/api", [undefined], "Bearer access-token-1"],
  ])("for an API whose metadata names %s, asks for the resources %j", async (resource, asked, token) => {
    const { company, signedIn } = open();
    company.routes.set(API_METADATA, () => json({ resource }));
    having("done", await (await signedIn()).call("my_orders"));
    expect([company.tokenRequests.map(({ form }) => form.resource), tokensOf(company.calls)]).toEqual([asked, [token]]);
  });

  test("starts a sign-in with consent and no resource, and pushes it only where PAR is listed", async () => {
    const { company, connect, follow, advance } = open();
    const plain = new URL((await (await connect()).signIn({ scopes: ["read"] })).url).searchParams;
    expect([plain.get("prompt"), plain.get("resource"), plain.get("request_uri")]).toEqual(["consent", null, null]);
    const pushes = company.offerPar();
    advance(301);
    await follow((await (await connect()).signIn({ scopes: ["read"] })).url);
    expect(pushes.map(({ form }) => [form.prompt, form.resource])).toEqual([["consent", undefined]]);
  });

  test("goes on signed out once a refresh token has run out, however often it was used", async () => {
    const { company, signedIn, advance } = open();
    const shop = await signedIn();
    advance(3600);
    having("done", await shop.call("my_orders"));
    advance(3600);
    company.tokenAnswers.push(refusal("invalid_grant"));
    having("done", await shop.call("menu"));
    expect([tokensOf(company.calls), await shop.grantedScopes()]).toEqual([["Bearer access-token-2", null], []]);
  });

  test("starts no sign-in under auth.disabled, and still revokes with an assertion", async () => {
    const { company, signedIn, connect, advance } = open();
    await signedIn();
    company.poppy.auth = { disabled: true };
    advance(301);
    const shop = await connect();
    expect(shop.company.signInTypes).toEqual([]);
    await shop.signOut();
    expect(company.revocations.map(({ form }) => decodeJwt(form.client_assertion ?? "").aud)).toEqual([company.issuer]);
  });

  test("ignores Browser Control and UCP, and so steps up with every scope that it still needs", async () => {
    const { company, connect, signIn, sent } = open();
    const entry = { version: "1", endpoint: "https://shop.example/unused" };
    const listed = version === "0.3" ? entry : [entry];
    company.poppy.extensions = { "browser-control": listed, ucp: listed };
    const shop = await connect();
    await signIn(shop, ["read"]);
    having("done", await shop.call("my_orders"));
    const { url } = await shop.signIn({ scopes: ["write"] });
    expect(new URL(url).searchParams.get("scope")?.split(" ").sort()).toEqual(["read", "write"]);
    expect([shop.warnings, company.calls[0]?.headers.get("poppy-extensions")]).toEqual([[], null]);
    expect(sent.map(({ url }) => url.href)).not.toContain(entry.endpoint);
  });

  test("starts a new Session after session_ended, and none after invalid_session", async () => {
    const { company, connect } = open();
    const shop = await connect();
    company.answers.push(refusal("session_ended"), refusal("invalid_session"));
    expect(having("failed", await shop.call("menu")).code).toBe("invalid_session");
    const sids = company.calls.map(({ claims }) => claims.sid);
    expect([sids.length, new Set(sids).size]).toEqual([2, 2]);
  });
});
