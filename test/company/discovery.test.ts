import { describe, expect, test } from "vitest";
import { replyOf } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";
import { expectError, PUBLIC } from "./expectations.ts";

const urlsIn = (document: unknown) => JSON.stringify(document).match(/\w+:\/\/[^"]+/g) ?? [];

describe("a Company with sign-in", () => {
  test("serves poppy.json from its configuration (1.0/3-a, 1.0/3.1-a, 1.0/3.1-b, 1.0/3.2-a, 1.0/4.7-c)", async () => {
    const { user } = await visitShop({ ...PUBLIC, description: "Noodles", logoUrl: "https://cdn.example/logo.png" });
    expect(user.company.poppy).toEqual({
      protocol_version: "1.0",
      organization: { name: "Test Shop", domain: "shop.example", logo_uri: "https://cdn.example/logo.png" },
      auth: {
        issuer: "https://shop.example",
        scopes: { "orders:read": "See your orders", "orders:write": "Change your orders" },
        scope_hints: {
          "orders:read": { changes: "none", personal_data: true },
          "orders:write": { changes: "reversible", personal_data: true },
        },
      },
      apis: [
        { type: "openapi", url: "https://shop.example/poppy/openapi.json", description: "Noodles" },
        { type: "mcp", url: "https://shop.example/poppy/mcp", description: "Noodles" },
      ],
      extensions: { operations: [{ version: "3" }] },
    });
  });

  test.for([
    ["https://shop.example", "shop.example"],
    ["https://Shop.Example:443/", "shop.example"],
    ["https://shop.example:8443", "shop.example:8443"],
  ])(
    "at %s has documents that agree on %s (1.0/3.1-c, 1.0/3.1-f, 1.0/3.2-b, 1.0/3.2-c, 1.0/3.2-h, 1.0/3.2-y)",
    async ([origin = "", domain]) => {
      const { shop, agent } = await visitShop(PUBLIC);
      shop.company = shop.replica({ origin });
      const { poppy, resource, issuer } = await agent.discover(`https://${domain}`);
      expect(poppy.organization.domain).toBe(domain);
      expect(resource.resource).toBe(`https://${domain}`);
      expect(resource.authorization_servers).toEqual([poppy.auth.issuer]);
      expect(issuer.issuer).toBe(poppy.auth.issuer);
      expect(issuer.protected_resources).toEqual([`https://${domain}`, `https://${domain}/poppy/mcp`]);
    },
  );

  test("publishes its issuer's metadata (1.0/3.2-w, 1.0/3.2-x, 1.0/3.2-ab)", async () => {
    const { user } = await visitShop(PUBLIC);
    expect(user.company.issuer).toMatchObject({
      authorization_endpoint: expect.any(String),
      token_endpoint: expect.any(String),
      revocation_endpoint: expect.any(String),
      grant_types_supported: ["authorization_code", "refresh_token"],
      scopes_supported: ["orders:read", "orders:write"],
      code_challenge_methods_supported: ["S256"],
      token_endpoint_auth_signing_alg_values_supported: ["ES256", "PS384", "PS256", "RS256"],
    });
    expect(user.company.resource.scopes_supported).toEqual(user.company.issuer.scopes_supported);
  });

  test("gives only HTTPS URLs on its origin, whatever host the request names (1.0/3-g)", async () => {
    const { shop } = await visitShop(PUBLIC);
    const headers = { "x-forwarded-host": "other.example", "x-forwarded-proto": "http", forwarded: "host=x.example" };
    const company = shop.replica({ trustProxy: 1 });
    for (const path of [
      "/.well-known/poppy.json",
      "/.well-known/oauth-protected-resource",
      "/.well-known/oauth-authorization-server",
      "/poppy/openapi.json",
    ]) {
      const urls = urlsIn(await (await company.fetch(new Request(`http://other.example${path}`, { headers }))).json());
      expect([...new Set(urls.map((url) => new URL(url).origin))]).toEqual([PUBLIC.origin]);
    }
  });

  test("lets anyone read and cache a document, with GET or HEAD only", async () => {
    const { shop } = await visitShop();
    const url = `${shop.origin}/.well-known/poppy.json`;
    const head = await replyOf(await shop.company.fetch(new Request(url, { method: "HEAD" })));
    expect(head).toMatchObject({ status: 200, text: "" });
    expect(Object.fromEntries(head.headers)).toMatchObject({
      "content-type": "application/json",
      "cache-control": "public, max-age=300",
      "access-control-allow-origin": "*",
    });
    const post = await shop.fetch(url, { method: "POST" });
    expect([post.status, post.headers.get("allow")]).toEqual([405, "GET, HEAD"]);
  });
});

describe("a Company without sign-in", () => {
  const signedOutOnly = async () => {
    const { shop, agent } = await visitShop(PUBLIC);
    const actions = shop.options.actions?.filter((action) => action.scopes.length === 0 && !action.needsApproval);
    shop.company = shop.replica({ signIn: undefined, scopes: undefined, actions });
    return { shop, user: await agent.visit(shop.origin) };
  };

  test("has no issuer, and lists no extension that it does not use", async () => {
    const { shop, user } = await signedOutOnly();
    expect(Object.keys(user.company.poppy)).toEqual(["protocol_version", "organization", "apis"]);
    expect(user.company.openapi.components.securitySchemes).toBeUndefined();
    for (const path of [
      "/.well-known/oauth-protected-resource",
      "/.well-known/oauth-authorization-server",
      "/poppy/oauth/authorize",
      "/poppy/oauth/token",
    ]) {
      expect((await shop.fetch(shop.origin + path)).status).toBe(404);
    }
  });

  test("serves Sessions whose audience is its domain", async () => {
    const { user } = await signedOutOnly();
    expect(user.company.identifier).toBe("https://shop.example");
    expect((await user.call("GET /menu")).status).toBe(200);
  });

  test("answers any token with a challenge that points to no metadata", async () => {
    const { user } = await signedOutOnly();
    user.accessToken = "a-token";
    const reply = await user.call("GET /menu");
    expectError(reply, 401, "invalid_token");
    expect(reply.headers.get("www-authenticate")).toBe('Bearer error="invalid_token"');
  });

  test("lists its website if it has no actions (1.0/3.1-b)", async () => {
    const { user } = await visitShop({ ...PUBLIC, signIn: undefined, scopes: undefined, actions: [] });
    expect(user.company.poppy).toMatchObject({ web: {} });
    expect(user.company.poppy.apis).toBeUndefined();
  });
});

test.for([
  ["/.well-known/poppy.json", true],
  ["/poppy/api/orders/o1?x=1", true],
  ["http://127.0.0.1:3000/poppy/oauth/token", true],
  [new URL("https://shop.example/poppy/api/menu"), true],
  ["/", false],
  ["/poppy/api/unknown", false],
  ["//other.example/.well-known/poppy.json", false],
  ["*", false],
  ["", false],
  ["http://[", false],
] as const)("handles(%s) is %s", async ([url, handled]) => {
  const { shop } = await visitShop(PUBLIC);
  expect(shop.company.handles(url)).toBe(handled);
});
