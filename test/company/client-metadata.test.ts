import { exportJWK } from "jose";
import { describe, expect, test } from "vitest";
import { makeKey, type RawAgent, random } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";
import { expectError, PUBLIC, times } from "./expectations.ts";

const published = (agent: RawAgent, changes = {}) => ({ ...agent.key.jwk, kid: agent.key.kid, ...changes });
const metadata = (changes: object) => (agent: RawAgent) => Object.assign(agent.metadata, changes);
const key = (changes: object) => (agent: RawAgent) => Object.assign(agent.jwks, { keys: [published(agent, changes)] });
const route = (path: string, answer: () => Response | Promise<Response>) => (agent: RawAgent) =>
  agent.routes.set(path, answer);
const count = (agent: RawAgent, path: string) => agent.served.filter((served) => served === path).length;

describe("an Agent is refused if", () => {
  test.for<[string, (agent: RawAgent) => unknown, RegExp]>([
    ["its metadata names another client_id (1.0/4.1-q)", metadata({ client_id: "https://a.example/c" }), /not the URL/],
    ["its metadata has no client_id", metadata({ client_id: undefined }), /client_id is missing/],
    ["it has no jwks_uri", metadata({ jwks_uri: undefined }), /jwks_uri is missing/],
    ["its jwks_uri is plain HTTP (1.0/3-j)", metadata({ jwks_uri: "http://agent.example/jwks.json" }), /HTTPS/],
    [
      "its jwks_uri is on another domain",
      metadata({ jwks_uri: "https://otheragent.example/jwks.json" }),
      /HTTPS URL on/,
    ],
    ["its jwks_uri is no URL", metadata({ jwks_uri: "/jwks.json" }), /HTTPS URL on/],
    ["its metadata is a page", route("/client.json", () => new Response("<html>")), /HTML/],
    ["its metadata is null", route("/client.json", () => Response.json(null)), /metadata/],
    ["its metadata is an error", route("/client.json", () => new Response("{}", { status: 404 })), /status 404/],
    [
      "its metadata redirects (1.0/5.3-b)",
      (agent) => {
        agent.routes.set("/client.json", () => Response.redirect(`${agent.origin}/moved.json`));
        agent.routes.set("/moved.json", () => Response.json(agent.metadata));
      },
      /redirects/,
    ],
    ["its metadata is too large", metadata({ more: "a".repeat(100_000) }), /limit metadataBytes/],
    ["its key set is too large", key({ more: "a".repeat(100_000) }), /limit metadataBytes/],
    ["its key set is a list", route("/jwks.json", () => Response.json([])), /no list of keys/],
    ["its key is for encryption", key({ use: "enc" }), /no ES256 key/],
    ["its key may not verify", key({ key_ops: ["deriveBits"] }), /no ES256 key/],
    ["its key is for another algorithm", key({ alg: "ECDH-ES" }), /no ES256 key/],
    ["its key is no point", key({ x: 7 }), /signature/],
    ["it publishes a private key", async (agent) => key(await exportJWK(agent.key.privateKey))(agent), /private key/],
  ])("%s", async ([, spoil, says]) => {
    const { agent, user } = await visitShop(PUBLIC);
    await spoil(agent);
    expectError(await user.call("GET /menu"), 400, "invalid_session", says);
    expectError(await user.revoke({ token: "a" }), 400, "invalid_client", says);
  });

  test.for([
    { token_endpoint_auth_method: "none" },
    { token_endpoint_auth_method: undefined, token_endpoint_auth_methods_supported: ["none"] },
  ])("it declares another way to authenticate at the issuer: %j", async (changes) => {
    const { agent, user } = await visitShop(PUBLIC);
    metadata(changes)(agent);
    expectError(await user.revoke({ token: "a" }), 400, "invalid_client", /private_key_jwt/);
    const page = await user.browser.open(user.authorization().url);
    expect(page.leftFor?.searchParams.get("error")).toBe("unauthorized_client");
  });
});

/* The Company here has no network: what it would fetch is only written down. */
describe("a Company in public mode tries no fetch", () => {
  test.for([
    "http://agent.example/client.json",
    "https://localhost/client.json",
    "https://agent.localhost/client.json",
    "https://127.0.0.1/client.json",
    "https://2130706433/client.json",
    "https://[::1]/client.json",
    "https://[::ffff:127.0.0.1]/client.json",
    "https://10.0.0.1/client.json",
    "https://a:b@agent.example/client.json",
    "https://agent.example",
    "https://agent.example/?a",
    "https://agent.example/client.json#a",
    "https://agent.example/a/../client.json",
    "https://agent.example\\client.json",
    " https://agent.example/client.json",
    `https://agent.example/${"a".repeat(512)}`,
    "data:application/json,{}",
  ])("for the client_id %s (1.0/3-j, 1.0/3-l)", async (iss) => {
    const { shop, user } = await visitShop(PUBLIC);
    expectError(await user.call("GET /menu", { session: { claims: { iss } } }), 400, "invalid_session", /client_id/);
    expectError(await user.revoke({ client_id: iss }, { claims: { iss, sub: iss } }), 400, "invalid_client");
    expect((await user.browser.open(user.authorization({ client_id: iss }).url)).status).toBe(400);
    expect(shop.fetched).toEqual([]);
  });

  test("of a private address that a key set redirects to (1.0/3-l)", async () => {
    const { shop, agent, user } = await visitShop(PUBLIC);
    agent.routes.set("/jwks.json", () => Response.redirect("https://127.0.0.1/jwks.json"));
    expectError(await user.call("GET /menu"), 400, "invalid_session", /public address/);
    expect(shop.fetched).toEqual([agent.clientId, `${agent.origin}/jwks.json`]);
  });

  test("for a Session JWT that is for another Company", async () => {
    const { shop, user } = await visitShop(PUBLIC);
    expectError(
      await user.call("GET /menu", { session: { claims: { aud: "https://a.example" } } }),
      400,
      "invalid_session",
    );
    expect(shop.fetched).toEqual([]);
  });
});

test.for<[string, (agent: RawAgent) => unknown]>([
  ["unknown members (1.0/3.3-j)", metadata({ software_id: 7, grant_types: ["x"], contacts: [] })],
  ["a name and logo that cannot be used", metadata({ client_name: {}, logo_uri: "javascript:alert(1)" })],
  ["a redirect URI that cannot be used", (agent) => metadata({ redirect_uris: [7, "a:b", agent.redirectUri] })(agent)],
  [
    "a choice of ways to authenticate",
    metadata({
      token_endpoint_auth_method: "tls_client_auth",
      token_endpoint_auth_methods_supported: ["tls_client_auth", "none", "private_key_jwt"],
    }),
  ],
  ["keys of other kinds", (agent) => agent.jwks.keys.unshift({ kty: "OKP", crv: "Ed25519", x: "a" }, null as never)],
  ["a key with more members", key({ use: "sig", alg: "ES256", key_ops: ["verify"], x5t: "a" })],
])("an Agent's documents may have %s", async ([, change]) => {
  const { agent, user } = await visitShop(PUBLIC);
  change(agent);
  await user.signIn();
  expect((await user.call("GET /orders")).status).toBe(200);
});

describe("an Agent's documents", () => {
  test("are fetched once for many requests at a time, and again when they are stale", async () => {
    const { shop, agent, user } = await visitShop();
    const replies = await times(20, () => user.call("GET /menu"));
    expect(replies.map((reply) => reply.status)).toEqual(Array(20).fill(200));
    await user.signIn();
    expect(agent.served).toEqual(["/client.json", "/jwks.json"]);
    shop.advance(301);
    await user.call("GET /menu");
    expect(agent.served).toHaveLength(4);
  });

  test("are not fetched again for each unknown kid", async () => {
    const { agent, user } = await visitShop();
    await user.call("GET /menu");
    for (let round = 0; round < 3; round++) {
      await times(5, () => user.call("GET /menu", { delegation: { header: { kid: random() } } }));
    }
    expect(count(agent, "/jwks.json")).toBe(2);
  });

  test("are not fetched again for each request while they are broken, and work soon after the fix", async () => {
    const { shop, agent, user } = await visitShop();
    agent.routes.set("/client.json", () => new Response(null, { status: 503 }));
    for (let round = 0; round < 3; round++) expect((await user.call("GET /menu")).status).toBe(400);
    expect(count(agent, "/client.json")).toBe(1);
    agent.routes.clear();
    shop.advance(6);
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test.for<[string, () => Response]>([
    ["/client.json", () => new Response(null, { status: 500 })],
    ["/jwks.json", () => new Response(null, { status: 429 })],
    ["/client.json", () => new Response(new ReadableStream({ pull: (body) => body.error(new Error("lost")) }))],
  ])("get 503 from the issuer while %s is out of reach, and the sign-in goes on afterwards", async ([path, answer]) => {
    const { shop, agent, user } = await visitShop(PUBLIC);
    await user.signIn();
    agent.routes.set(path, answer);
    shop.advance(301);
    const reply = await user.refresh();
    expectError(reply, 503, "temporarily_unavailable");
    expectError(await user.call("GET /menu"), 400, "invalid_session");
    agent.routes.clear();
    shop.advance(Number(reply.headers.get("retry-after")));
    expect((await user.refresh()).status).toBe(200);
  });

  test("show a new key at once", async () => {
    const { agent, user } = await visitShop();
    await user.call("GET /menu");
    agent.key = await makeKey();
    agent.jwks.keys.push(published(agent));
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("stay in use when a fetch for an unknown kid fails", async () => {
    const { agent, user } = await visitShop();
    await user.call("GET /menu");
    agent.routes.set("/jwks.json", () => new Response(null, { status: 503 }));
    expect((await user.call("GET /menu", { delegation: { header: { kid: "unknown" } } })).status).toBe(400);
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("withdraw a delegation, once they are stale, by dropping its signer", async () => {
    const { shop, agent, user } = await visitShop();
    const session = { header: { poppy_dlg: await agent.delegation(user.key) } };
    expect((await user.call("GET /menu", { session })).status).toBe(200);
    agent.jwks.keys = [];
    shop.advance(301);
    expectError(await user.call("GET /menu", { session }), 400, "invalid_session", /kid/);
  });

  test("are forgotten once a thousand other Agents have come", async () => {
    const { shop, agent, user } = await visitShop({ ...PUBLIC, limits: { unverifiedRequests: 5000 } });
    const next = (id: string) => `/poppy/oauth/authorize?${new URLSearchParams({ client_id: id, redirect_uri: "a" })}`;
    await user.call("GET /menu");
    for (let n = 0; n < 1001; n++) await shop.company.agentSigningIn(next(`${agent.origin}/${n}`));
    await user.call("GET /menu");
    expect(count(agent, "/client.json")).toBe(2);
  });
});
