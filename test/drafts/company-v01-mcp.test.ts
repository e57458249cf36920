import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { expectError } from "../company/expectations.ts";
import { get } from "./company-support.ts";
import { expectChallenge, signInDraft, visitDraft } from "./company-v01-support.ts";
import { draftUser } from "./session-token-agent.ts";

const METADATA = "https://shop.example/.well-known/oauth-protected-resource/poppy/v0.1/mcp";
const BEARER = { scheme: "Bearer" };
const READ = ["tools/call", { name: "my_orders" }] as const;
const CHANGE = ["tools/call", { name: "change_order", arguments: { order_id: "o1", slot_id: "sunday" } }] as const;

test("M1 M4 0.1/6-c the MCP SDK's client calls tools with a Bearer Session Token", async () => {
  const { shop, user } = await signInDraft();
  const requestInit = { headers: { authorization: `Bearer ${await user.mcpToken()}` } };
  const transport = new StreamableHTTPClientTransport(new URL(user.mcpUrl), { requestInit, fetch: shop.fetch });
  const client = new Client({ name: "Agent", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(transport);
  expect(Date.parse(transport.protocolVersion ?? "")).toBeGreaterThanOrEqual(Date.parse("2025-06-18"));
  const tool = (await client.listTools()).tools.find(({ name }) => name === "my_orders");
  expect(Object.values(tool?._meta ?? {})).toEqual([["poppy:read"]]);
  const { structuredContent } = await client.callTool({ name: "whoami" });
  expect(structuredContent).toMatchObject({ account: "alice", session: { id: user.sessionId } });
});

test("M2 0.1/6-e its metadata names the issuer, and a request with no token is sent there", async () => {
  const { shop, user } = await visitDraft();
  const reply = await user.mcp(undefined, "tools/list");
  expectChallenge(reply, 401, "invalid_token", BEARER);
  expect(reply.headers.get("www-authenticate")).toContain(`resource_metadata="${METADATA}"`);
  expect((await get(shop, METADATA)).body).toMatchObject({
    resource: user.mcpUrl,
    authorization_servers: [user.company.poppy.auth.issuer],
  });
});

test("M3 M5 0.1/6-f an ordinary MCP client signs in by MCP's own flow, and is told the Company's scopes", async () => {
  const { shop } = await visitDraft({ versions: ["0.1"] });
  const app = await shop.agent({ name: "app" });
  app.metadata = { client_id: app.clientId, redirect_uris: [app.redirectUri], token_endpoint_auth_method: "none" };
  const user = await draftUser(app, shop.origin);
  const code = await user.oauth.authorize({ scope: "orders:read", resource: user.mcpUrl });
  const { access_token } = (await user.oauth.token({ ...code, client_assertion: undefined })).body;
  expect((await user.mcp(access_token, ...READ)).result.structuredContent.orders).toHaveLength(1);
  const scope = "orders:read orders:write";
  expectChallenge(await user.mcp(access_token, ...CHANGE), 403, "insufficient_scope", { ...BEARER, scope });
  await user.oauth.revoke({ client_assertion: undefined });
  expectChallenge(await user.mcp(access_token, ...READ), 401, "invalid_token", BEARER);
});

test("M4 M5 M6 A9 A11 0.1/6-g scopes are enforced with Bearer 403s that name the broad ones", async () => {
  const { user } = await visitDraft();
  const signedOut = await user.mcpToken();
  expect((await user.mcp(signedOut, "tools/call", { name: "menu" })).result.structuredContent.items).toHaveLength(1);
  await user.signIn();
  for (const [token, call, error, scope] of [
    [signedOut, READ, "sign_in_required", "poppy:read"],
    [await user.mcpToken({ scope: "poppy:read" }), CHANGE, "insufficient_scope", "poppy:write"],
    [await user.mcpToken({ scope: "poppy:write" }), READ, "insufficient_scope", "poppy:read"],
  ] as const) {
    const reply = await user.mcp(token, call[0], call[1]);
    expectChallenge(reply, 403, error, { ...BEARER, scope });
    expect(reply.headers.get("www-authenticate")).toContain(METADATA);
  }
});

test("M7 0.1/6-d it takes only Bearer tokens that were issued for it", async () => {
  const other = { type: "mcp", url: "https://shop.example/other", description: "Other", versions: ["0.1"] } as const;
  const { user } = await signInDraft({ apis: [other] });
  for (const token of [user.sessionToken, await user.mcpToken({ resource: other.url })]) {
    expect(token).toBeDefined();
    expectChallenge(await user.mcp(token, ...READ), 401, "invalid_token", BEARER);
  }
  for (const token of [user.sessionToken, await user.mcpToken()]) {
    user.sessionToken = token;
    expectChallenge(await user.call(`POST ${user.mcpUrl}`, { json: {} }), 401, "invalid_token", BEARER);
  }
  expectError(await user.refresh({ resource: "https://shop.example/poppy/mcp" }), 400, "invalid_target");
});

test("M8 no Session Token reaches an action, a trace or another service", async () => {
  const { shop, agent, user } = await signInDraft();
  const bearer = await user.mcpToken();
  // The action whoami answers with all that it is given.
  const given = [await user.call("GET /whoami"), await user.mcp(bearer, "tools/call", { name: "whoami" })];
  for (const { text } of given) expect(text).toContain("alice");
  await user.mcp(user.sessionToken, ...READ);
  const seen = JSON.stringify([given.map(({ text }) => text), shop.events]);
  for (const token of [bearer, user.sessionToken, user.accountToken]) expect(seen).not.toContain(token?.slice(6));
  expect(shop.fetched).toEqual([agent.clientId, `${agent.origin}/jwks.json`]);
});
