import { describe, expect, test } from "vitest";
import { expectError, PUBLIC } from "../company/expectations.ts";
import { openShop, SCOPES } from "../support/shop.ts";
import { get } from "./company-support.ts";
import { EVERY, everySignIn, FIELDS, visitDraft, WEBSITE } from "./company-v01-support.ts";
import { draftUser } from "./session-token-agent.ts";

const BASE = "https://shop.example/poppy/v0.1";

test("0.1/3-a 0.1/3.3-a the well-known document has the shape of 0.1", async () => {
  const options = everySignIn();
  const addresses = {
    description: "Manage addresses",
    changes: "reversible",
    personalData: true,
    custom: true,
  } as const;
  const tasks = { excluded: [{ task: "Close an account" }], feedback: () => undefined };
  const { shop, user } = await visitDraft({
    ...options,
    ...WEBSITE,
    tasks,
    scopes: { ...options.scopes, addresses },
    versions: ["0.1"],
  });
  const { extensions = {}, ...document } = (await get(shop, `${shop.origin}/.well-known/poppy.json`)).body;
  const scopes = ["poppy:read", "poppy:write", "addresses"];
  expect(document).toEqual({
    protocol_version: "0.1",
    organization: { name: "Test Shop", domain: "shop.example" },
    auth: {
      issuer: shop.origin,
      direct: { scopes },
      device: { scopes },
      mediated: { endpoint: `${BASE}/sign-in`, fields: FIELDS, scopes: ["poppy:read"] },
      custom_scopes: { addresses: "Manage addresses" },
    },
    apis: [
      { type: "openapi", url: `${BASE}/openapi.json`, description: "The API of Test Shop" },
      { type: "mcp", url: `${BASE}/mcp`, description: "The API of Test Shop" },
    ],
    web: { browser_session_endpoint: `${BASE}/browser-session` },
  });
  expect(Object.keys(extensions).filter((name) => name !== "operations")).toEqual([]);
  expect((await user.call(`POST ${BASE}/feedback`, { json: {} })).status).toBe(404);
});

test("0.1/3-c 0.1/3.1-b 0.1/3.2-a 0.1/3.2-b each domain speaks for itself, and the issuer lists them", async () => {
  const domains = { "old.example": { version: "0.1" }, "www.shop.example": "redirect" } as const;
  const { shop, user } = await visitDraft({ ...everySignIn(), domains });
  expect((await get(shop, "https://old.example/.well-known/poppy.json")).body).toMatchObject({
    protocol_version: "0.1",
    organization: { domain: "old.example" },
  });
  const moved = await get(shop, "https://www.shop.example/.well-known/poppy.json");
  expect(moved.headers.get("location")).toBe("https://shop.example/.well-known/poppy.json");
  const endpoints = ["token", "revocation", "authorization", "device_authorization"].map((name) => [
    `${name}_endpoint`,
    expect.stringMatching(/^https:\/\/shop\.example\//),
  ]);
  expect(user.company.issuer).toMatchObject({
    issuer: shop.origin,
    poppy_domains: ["shop.example", "old.example"],
    grant_types_supported: expect.arrayContaining(["urn:ietf:params:oauth:grant-type:jwt-bearer"]),
    ...Object.fromEntries(endpoints),
  });
});

test("A1 0.1/6-a the OpenAPI description asks for DPoP everywhere, and for the broad scopes", async () => {
  const { openapi } = (await visitDraft()).user.company;
  expect(openapi).toMatchObject({ openapi: "3.1.0", servers: [{ url: `${BASE}/api` }] });
  expect(openapi.paths["/menu"].get.security).toEqual([{ dpop: [] }]);
  expect(openapi.paths["/orders"].get.security).toEqual([{ dpop: [], oauth: ["poppy:read"] }]);
  const { dpop, oauth } = openapi.components.securitySchemes;
  expect(dpop).toMatchObject({ type: "http", scheme: "DPoP" });
  expect(Object.keys(oauth.flows.authorizationCode.scopes)).toEqual(["poppy:read", "poppy:write"]);
  const text = JSON.stringify(openapi);
  expect(text).not.toContain("orders:read");
  for (const [, name = ""] of text.matchAll(/"#\/components\/schemas\/([^"/]+)/g)) {
    expect(Object.keys(openapi.components.schemas)).toContain(name);
  }
});

test("a sign-in type that can grant only part of a broad scope lists that part as a custom one", async () => {
  const options = everySignIn();
  const { user } = await visitDraft({ ...options, scopes: { ...options.scopes, "cards:read": SCOPES["orders:read"] } });
  const { mediated, custom_scopes } = user.company.poppy.auth;
  expect([mediated.scopes, custom_scopes]).toEqual([["orders:read"], { "orders:read": "See your orders" }]);
  const ask = (scope: string) =>
    user.call(`POST ${mediated.endpoint}`, { json: { scope, credentials: { email: "alice", password: "hunter2" } } });
  expectError(await ask("poppy:read"), 400, "invalid_scope");
  expect((await ask("orders:read")).body.scope).toBe("orders:read");
});

test("a Company that defines poppy:read itself keeps its meaning", async () => {
  const { user } = await visitDraft({ scopes: { ...SCOPES, "poppy:read": SCOPES["orders:read"] } });
  expect(user.company.poppy.auth.direct.scopes).toEqual(["orders:read", "poppy:write", "poppy:read"]);
  await user.signIn("poppy:read");
  expect((await user.call("GET /whoami")).body.scopes).toEqual(["poppy:read"]);
});

describe("configuration", () => {
  test("without signIn, our issuer gives signed-out Sessions and 1.0 says that sign-in is disabled", async () => {
    const { shop, user } = await visitDraft({ signIn: undefined, scopes: undefined, actions: undefined });
    expect(user.company.poppy.auth).toEqual({ issuer: shop.origin });
    expect((await get(shop, `${shop.origin}/.well-known/poppy.json`)).body.auth).toMatchObject({ disabled: true });
    expect((await user.renew()).body).toMatchObject({ signed_in: false });
  });

  test.each([
    [{ signIn: { issuer: "https://id.example" } }, /0\.2 needs Session Tokens.*signIn\.oidc/],
    [{ auth: { dpop: "off" } }, /0\.2 requires DPoP/],
    [{ scopes: { ...SCOPES, a: { ...SCOPES["orders:read"], custom: "yes" as never } } }, /custom of the scope "a"/],
  ] as const)("%j is refused", async (changes, says) => {
    const shop = await openShop(PUBLIC);
    expect(() => shop.replica({ ...EVERY, ...changes })).toThrow(says);
  });

  test("a Company that serves neither draft knows nothing of them", async () => {
    const shop = await openShop(PUBLIC);
    const user = await draftUser(await shop.agent(), shop.origin, "1.0");
    expect(user.company.issuer.poppy_domains).toBeUndefined();
    expectError(await user.start(), 400, "unsupported_grant_type");
    await expect(user.authorize("poppy:read")).rejects.toThrow(/invalid_scope/);
  });
});
