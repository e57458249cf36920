import type { CompanyOptions } from "papaver/company";
import { expect, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { get } from "./company-support.ts";
import { everySignIn, expectChallenge, signInDraft, visitDraft, WEBSITE } from "./company-v01-support.ts";
import { draftUser } from "./session-token-agent.ts";

const visit = (overrides?: Partial<CompanyOptions>) => visitDraft(overrides, "0.2");

test("each domain's document has the exact version, its own host, one auth and only HTTPS URLs", async () => {
  const domains = { "www.shop.example": { version: "0.2" } } as const;
  const { shop, user } = await visit({ ...everySignIn(), ...WEBSITE, domains });
  const { body, text } = await get(shop, "https://www.shop.example/.well-known/poppy.json");
  expect(body).toMatchObject({ protocol_version: "0.2", organization: { domain: "www.shop.example" } });
  expect(body.auth).toEqual(user.company.poppy.auth);
  expect(body.feedback).toBeUndefined();
  const { issuer } = user.company;
  expect(issuer.poppy_domains).toEqual(["shop.example", "www.shop.example"]);
  expect(issuer.dpop_signing_alg_values_supported).toContain("ES256");
  expect(text + JSON.stringify(issuer)).not.toContain("http:");
  const device = await user.oauth.post("device_authorization_endpoint", { scope: "poppy:read" });
  expect(new URL(device.body.verification_uri).origin).toBe(issuer.issuer);
});

test("two Companies in one database share no issuer and no token", async () => {
  const { shop, user } = await signInDraft({}, "0.2");
  const other = await visit({ origin: "https://other.example", storage: shop.options.storage });
  Object.assign(other.user, { key: user.key, sessionToken: user.sessionToken });
  expectChallenge(await other.user.call("GET /menu"), 401, "invalid_token");
  expectError(await other.user.refresh({ refresh_token: user.accountToken }), 400, "invalid_grant");
});

test("both assertions name the issuer, and last five minutes at most", async () => {
  const { agent, user } = await visit({ versions: ["0.2"] });
  const longest = { claims: { exp: agent.now() + 300 } };
  expect((await user.renew({}, { client: longest, assertion: longest })).status).toBe(200);
  const { issuer, token_endpoint } = user.company.issuer;
  for (const claims of [
    { aud: token_endpoint },
    { aud: [issuer] },
    { aud: `${issuer}/` },
    { exp: agent.now() + 301 },
  ]) {
    expectError(await user.start({}, { assertion: { claims } }), 400, "invalid_grant");
    expectError(await user.start({}, { client: { claims } }), 401, "invalid_client");
  }
});

test("a client assertion of 0.1 does nothing for a Session of 0.2 where both are served", async () => {
  const { user } = await signInDraft({}, "0.2");
  const client = { claims: { aud: user.company.issuer.token_endpoint } };
  expectError(await user.start({}, { client }), 401, "invalid_client");
  expectError(await user.refresh({}, { client }), 401, "invalid_client");
  expectError(await user.refresh({ session_id: undefined }, { client }), 401, "invalid_client");
  expectError(await user.revoke(undefined, client), 401, "invalid_client");
});

test("a replayed proof is 400 at the token endpoint and 401 at the API, as is a bad one", async () => {
  const { user } = await visit();
  const proof = { claims: { jti: "once" } };
  expect((await user.renew({}, { proof })).status).toBe(200);
  expectError(await user.renew({}, { proof }), 400, "invalid_dpop_proof");
  expectChallenge(await user.call("GET /menu", { proof }), 401, "invalid_dpop_proof");
  const withPrivateKey = { header: { jwk: { ...user.key.jwk, d: "AQAB" } } };
  expectChallenge(await user.call("GET /menu", { proof: withPrivateKey }), 401, "invalid_dpop_proof");
  const one = () => user.proof("GET", `${user.company.api}/menu`, user.sessionToken);
  const headers = { dpop: `${await one()}, ${await one()}` };
  expectChallenge(await user.call("GET /menu", { headers }), 401, "invalid_dpop_proof");
});

test("the MCP server does not advertise DPoP, so its token is Bearer even with a proof, from the start", async () => {
  const { shop, user } = await visit();
  const metadata = await get(shop, `${shop.origin}/.well-known/oauth-protected-resource/poppy/v0.2/mcp`);
  expect(metadata.body.resource).toBe(user.mcpUrl);
  expect(metadata.body.dpop_signing_alg_values_supported).toBeUndefined();
  for (const proof of [undefined, false] as const) {
    const { body } = await user.start({ resource: user.mcpUrl }, { proof });
    expect(body.token_type).toBe("Bearer");
    expect((await user.mcp(body.access_token, "tools/list")).result.tools).not.toEqual([]);
  }
});

test("a Session stays tied to its first account after it signs out", async () => {
  const { user } = await signInDraft({}, "0.2");
  const { sessionId: session_id } = user;
  await user.revoke();
  await user.start();
  user.browser.cookies.set("customer", "bob");
  await user.signIn();
  expectError(await user.refresh({ session_id }), 400, "account_mismatch");
});

test("an Agent at a plain or private URL is not fetched, nor is a redirect of its metadata followed", async () => {
  const { shop, agent, user } = await visit();
  shop.fetched.length = 0;
  for (const iss of ["http://agent.example/client.json", "https://localhost/client.json"]) {
    expectError(await user.start({ client_id: iss }, { client: { claims: { iss, sub: iss } } }), 401, "invalid_client");
  }
  const moved = await shop.agent({ name: "moved" });
  moved.routes.set("/client.json", () => Response.redirect(agent.clientId));
  expectError(await (await draftUser(moved, shop.origin, "0.2")).start(), 401, "invalid_client");
  expect(shop.fetched).toEqual([moved.clientId]);
});

test("feedback takes a report of any kind with a Session Token, and answers 202 with no body", async () => {
  const reports: unknown[] = [];
  const feedback = (report: object) => ({ instructions: `Report ${reports.push(report)}` });
  const { user } = await visit({ tasks: { feedback }, limits: { requestsPerUser: 7 } });
  const report = { kind: "missing", task: "Pay with a gift card", description: "Nothing takes one." };
  const send = (changes = {}, headers = {}) =>
    user.call(`POST ${user.company.poppy.feedback.endpoint}`, { json: { ...report, ...changes }, headers });
  for (const kind of ["missing", "later"]) expect(await send({ kind })).toMatchObject({ status: 202, text: "" });
  expectChallenge(await send({}, { authorization: undefined }), 401, "invalid_token");
  for (const changes of [
    { kind: undefined },
    { task: "x".repeat(201) },
    { description: "x".repeat(2001) },
    { task: 7 },
  ]) {
    expectError(await send(changes), 400, "invalid_request");
  }
  expectError(await send(), 429, "rate_limited");
  expect(reports).toEqual([report, { ...report, kind: "later" }]);
});
