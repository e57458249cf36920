import { describe, expect, test } from "vitest";
import { type RawUser, replyOf } from "../support/raw-agent.ts";
import type { Fields } from "../support/raw-browser.ts";
import { type Shop, signInAtShop, visitShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";
import { checkCredentials, FIELDS, MEDIATED_SCOPES, sendCredentials, startDevice } from "./sign-ins.ts";

const MCP = `${PUBLIC.origin}/poppy/mcp`;
const BILLING = "https://billing.shop.example/v1";
const SECRET = "a secret: with a colon, and long enough";
const API = { type: "openapi", url: `${BILLING}/openapi.json`, description: "Bills", server: BILLING } as const;
const OPTIONS = {
  ...PUBLIC,
  apis: [{ ...API, ownTokens: true, introspectionSecret: SECRET }],
  scopes: MEDIATED_SCOPES,
  auth: { device: true, mediated: { fields: FIELDS, check: checkCredentials } },
};
const SERVICES = [PUBLIC.origin, MCP, BILLING];

async function callAt(shop: Shop, user: RawUser, service: string) {
  if (service === PUBLIC.origin) return user.call("GET /orders");
  if (service === MCP) {
    const headers = { accept: "application/json, text/event-stream", "mcp-protocol-version": "2025-06-18" };
    return user.call(`POST ${MCP}`, { headers, json: { jsonrpc: "2.0", id: 1, method: "ping" } });
  }
  const request = new Request(...(await user.prepare(`GET ${BILLING}/bills`)));
  const result = await shop.company.verify(request, { api: API.url, scopes: ["orders:read"] });
  return replyOf(result.ok ? new Response() : result.response);
}

/** RFC 9728 §3.1. */
function metadataUrl(resource: string) {
  const { origin } = new URL(resource);
  return `${origin}/.well-known/oauth-protected-resource${resource.slice(origin.length)}`;
}

test.for([MCP, BILLING])("%s says in its metadata that it needs its own tokens (1.0/4.5-f)", async (resource) => {
  const { shop } = await visitShop(OPTIONS);
  const { body } = await replyOf(await shop.fetch(metadataUrl(resource)));
  expect(body).toMatchObject({ resource, authorization_servers: [PUBLIC.origin] });
});

test.for(SERVICES)("a token for %s works there alone (1.0/4.5-k, 1.0/4.5-m, 1.0/4.5-q)", async (resource) => {
  const { shop, user } = await signInAtShop(OPTIONS);
  expect((await user.refresh({ resource })).status).toBe(200);
  expect((await callAt(shop, user, resource)).status).toBe(200);
  for (const other of SERVICES.filter((service) => service !== resource)) {
    const reply = await callAt(shop, user, other);
    expectError(reply, 401, "invalid_token");
    expect(reply.headers.get("www-authenticate")).toContain(`resource_metadata="${metadataUrl(other)}"`);
  }
});

test.for<[string, (user: RawUser, resource: Fields) => Promise<unknown>]>([
  ["Direct", async (user, resource) => user.token({ ...(await user.authorize()), ...resource })],
  [
    "Device",
    async (user, resource) => {
      const { answer, poll } = await startDevice(user);
      await answer();
      return poll(resource);
    },
  ],
  ["Mediated", sendCredentials],
])("%s Sign-In can end with one service's token, and still covers the others (1.0/4.5-q)", async ([, signIn]) => {
  const { shop, user } = await visitShop(OPTIONS);
  await signIn(user, { resource: BILLING });
  expect((await callAt(shop, user, BILLING)).status).toBe(200);
  await user.refresh();
  expect((await user.call("GET /orders")).status).toBe(200);
});

test("a sign-in covers a service that is added later, and none that is withdrawn (1.0/4.5-l, 1.0/4.5-p)", async () => {
  const { shop, user } = await signInAtShop(PUBLIC);
  expectError(await user.refresh({ resource: BILLING }), 400, "invalid_target");
  shop.company = shop.replica({ apis: OPTIONS.apis, mcp: "off" });
  expectError(await user.refresh({ resource: MCP }), 400, "invalid_target");
  await user.refresh({ resource: BILLING });
  expect((await callAt(shop, user, BILLING)).status).toBe(200);
});

test.for(
  [[`${MCP}/`], [`${MCP}#a`], [`${MCP}?a`], [`${BILLING}/bills`], ["/poppy/mcp"], [MCP, BILLING]].map((each) => ({
    each,
  })),
)("the resource $each gets invalid_target (1.0/4.5-l)", async ({ each: resource }) => {
  expectError(await (await signInAtShop(OPTIONS)).user.refresh({ resource }), 400, "invalid_target");
});

describe("a sign-in that names resources", () => {
  test("gives no default token and none for another service, and spends nothing on those (1.0/4.5-r)", async () => {
    const { user } = await visitShop(OPTIONS);
    const code = await user.authorize({ resource: BILLING });
    for (const send of [(changes: Fields) => user.token({ ...code, ...changes }), user.refresh.bind(user)]) {
      for (const resource of [undefined, PUBLIC.origin, MCP])
        expectError(await send({ resource }), 400, "invalid_target");
      expect((await send({ resource: BILLING })).status).toBe(200);
    }
  });

  test("is held to them in Device Sign-In too (1.0/4.5-r)", async () => {
    const { answer, poll } = await startDevice((await visitShop(OPTIONS)).user, { resource: MCP });
    await answer();
    expectError(await poll(), 400, "invalid_target");
    expect((await poll({ resource: MCP })).status).toBe(200);
  });

  test("gives the default token if the domain is among them", async () => {
    const { user } = await visitShop(OPTIONS);
    await user.signIn({ resource: [BILLING, PUBLIC.origin] });
    expect((await user.call("GET /orders")).status).toBe(200);
  });
});

test("introspection takes a secret with a colon, and calls a refused Agent's token inactive (1.0/4.1-m)", async () => {
  const { shop, user } = await signInAtShop(OPTIONS);
  const { access_token: token } = (await user.refresh({ resource: BILLING })).body;
  const init = {
    method: "POST",
    headers: { authorization: `Basic ${btoa(`api:${SECRET}`)}` },
    body: new URLSearchParams({ token }),
  };
  const ask = async () => (await user.send([user.company.issuer.introspection_endpoint, init])).body;
  expect(await ask()).toMatchObject({ active: true, aud: BILLING });
  shop.company = shop.replica({ admit: () => "refuse" });
  expect(await ask()).toEqual({ active: false });
});
