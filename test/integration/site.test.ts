import * as oauth from "oauth4webapi";
import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { inSession, toolCall } from "../mcp/support.ts";
import { type RawUser, replyOf } from "../support/raw-agent.ts";
import { openShop, signInAtShop } from "../support/shop.ts";

const origin = "https://shop.example";

test("everything but the well-known documents moves under the prefix", async () => {
  const { shop, user } = await signInAtShop({ origin, prefix: "/for/agents", auth: { device: true } });
  expect(JSON.stringify(user.company)).not.toContain(`${origin}/poppy`);
  expect((await user.call("GET /orders")).status).toBe(200);
  expect((await inSession(user, toolCall("menu"))).challenge).toContain("oauth-protected-resource/for/agents/mcp");
  expect((await user.browser.open(`${origin}/for/agents/agents`)).html).toContain("agent.example");
  expect(["/poppy/mcp", "/for/agents", "/for/agents/mcp"].map(shop.company.handles)).toEqual([false, false, true]);
});

test("discovery documents may be cached and read from any page, and answers may not", async () => {
  const { shop, user } = await signInAtShop({ origin });
  const names = [
    "poppy.json",
    "oauth-authorization-server",
    "oauth-protected-resource",
    "oauth-protected-resource/poppy/mcp",
  ];
  for (const path of [...names.map((name) => `/.well-known/${name}`), "/poppy/openapi.json"]) {
    const { headers } = await shop.fetch(origin + path);
    expect([headers.get("cache-control"), headers.get("access-control-allow-origin")], path).toEqual([
      "public, max-age=300",
      "*",
    ]);
  }
  expect((await user.call("GET /orders")).headers.get("cache-control")).toBe("no-store");
});

describe("further domains", () => {
  const domains = { "www.shop.example": "redirect", "Boutique.example": "serve" } as const;

  test("redirect discovery to HTTPS, however they were asked (1.0/3-c)", async () => {
    const shop = await openShop({ origin, domains });
    const { status, headers } = await shop.fetch("http://www.shop.example/.well-known/poppy.json?x=1");
    expect([status, headers.get("location")]).toEqual([308, `${origin}/.well-known/poppy.json`]);
  });

  test("serve a document of their own, with the same issuer (1.0/3.2-q)", async () => {
    const agent = await (await openShop({ origin, domains })).agent();
    const { poppy, resource, issuer } = await agent.discover("https://boutique.example");
    expect(poppy).toMatchObject({ organization: { domain: "boutique.example" }, auth: { issuer: origin } });
    expect(resource).toMatchObject({ resource: "https://boutique.example", authorization_servers: [origin] });
    expect(issuer.protected_resources).toEqual(expect.arrayContaining([origin, "https://boutique.example"]));
  });

  test("share Sessions and refresh tokens (1.0/3.2-o)", async () => {
    const { shop, agent, user } = await signInAtShop({ origin, domains });
    const { userId, sid, refreshToken } = user;
    const there = Object.assign(await agent.visit("https://boutique.example"), { userId, sid, refreshToken });
    await there.refresh({ resource: "https://boutique.example" });
    const here = (await user.call("GET /whoami")).body;
    expect((await there.call("GET /whoami")).body).toMatchObject({ account: "alice", session: here.session });
    const verification = await shop.company.verify(
      new Request(...(await there.prepare("GET https://boutique.example/cart"))),
    );
    expect(verification).toMatchObject({ ok: true, caller: { account: "alice", session: { id: here.session.id } } });
  });

  test("a host that is not listed gets the main document", async () => {
    const shop = await openShop({ origin, domains });
    expect((await replyOf(await shop.fetch("https://other.example/.well-known/poppy.json"))).text).not.toContain(
      "other.example",
    );
  });
});

const PLAIN = { type: "openapi", url: "https://api.example/openapi.json", description: "Stock" } as const;
const OWN = {
  ...PLAIN,
  url: "https://pay.example/openapi.json",
  server: "https://pay.example/v1",
  ownTokens: true,
  introspectionSecret: "the secret of the payments API: 100% + more",
};
const TOOLS = {
  type: "mcp",
  url: "https://tools.example/mcp",
  description: "Tools",
  introspectionSecret: "t".repeat(32),
} as const;

describe("APIs hosted elsewhere", () => {
  const apis = [PLAIN, OWN, TOOLS];

  test("are listed without their secrets, and those with their own tokens have metadata (1.0/4.5-f)", async () => {
    const { shop, user } = await signInAtShop({ origin, apis });
    expect(user.company.poppy.apis.slice(2)).toEqual(
      apis.map(({ type, url, description }) => ({ type, url, description })),
    );
    const metadata = await replyOf(await shop.fetch("https://pay.example/.well-known/oauth-protected-resource/v1"));
    expect(metadata.body).toMatchObject({ resource: OWN.server, authorization_servers: [origin] });
  });

  test("take only the tokens that are meant for them (1.0/4.5-k)", async () => {
    const { shop, user } = await signInAtShop({ origin, apis });
    async function passes(api: string, target: string, headers = {}) {
      const [url, init] = await user.prepare(`POST ${target}`, { headers });
      // As a proxy passes it on.
      const request = new Request(`http://backend${new URL(url).pathname}`, init);
      return (await shop.company.verify(request, { api, scopes: ["orders:read"] })).ok;
    }
    const everywhere = async () => [
      await passes(PLAIN.url, "https://api.example/stock"),
      await passes(OWN.url, `${OWN.server}/refunds`),
      await passes(TOOLS.url, TOOLS.url),
      await passes(TOOLS.url, TOOLS.url, { "poppy-session": undefined }),
    ];
    expect(await everywhere()).toEqual([true, false, false, false]);
    expect(await passes(PLAIN.url, `${origin}/stock`)).toBe(false);
    await user.refresh({ resource: OWN.server });
    expect(await everywhere()).toEqual([false, true, false, false]);
    await user.refresh({ resource: TOOLS.url });
    expect(await everywhere()).toEqual([false, false, true, true]);
    await expect(passes("https://unlisted.example", origin)).rejects.toMatchObject({ code: "invalid_configuration" });
  });

  async function introspect({ company, agent }: RawUser, authentication: oauth.ClientAuth, token = "") {
    const client = { client_id: "api" };
    const options = { [oauth.customFetch]: agent.fetch };
    const sent = await oauth.introspectionRequest(company.issuer, client, authentication, token, options);
    return oauth.processIntrospectionResponse(company.issuer, client, sent);
  }

  test.each([oauth.ClientSecretBasic, oauth.ClientSecretPost])(
    "learn by introspection of their own tokens alone, with %o",
    async (method) => {
      const { user } = await signInAtShop({ origin, apis });
      const ask = (secret: string, token = user.accessToken) => introspect(user, method(secret), token);
      expect(await ask(OWN.introspectionSecret)).toEqual({ active: false });
      await user.refresh({ resource: OWN.server });
      expect(await ask(OWN.introspectionSecret)).toMatchObject({ active: true, sub: "alice", aud: OWN.server });
      expect(await ask(OWN.introspectionSecret, user.refreshToken)).toEqual({ active: false });
      expect(await ask(TOOLS.introspectionSecret)).toEqual({ active: false });
      await expect(ask("wrong")).rejects.toMatchObject({ status: 401 });
      await user.revoke();
      expect(await ask(OWN.introspectionSecret)).toEqual({ active: false });
    },
  );
});

test.each<[object, string]>([
  [{ prefix: "agents" }, "prefix must be"],
  [{ prefix: "/agents/" }, "prefix must be"],
  [{ prefix: "/.well-known" }, "prefix must be"],
  [{ mcp: true }, "mcp must be"],
  [{ domains: ["www.shop.example"] }, "domains maps"],
  [{ domains: { "https://www.shop.example": "serve" } }, "domains maps"],
  [{ domains: { "shop.example": "redirect" } }, "only further hosts"],
  [{ domains: { "b.example": "serve" }, signIn: undefined, scopes: {}, actions: [] }, "only if there is an issuer"],
  [{ apis: [null] }, "needs a type"],
  [{ apis: [{ ...PLAIN, url: "http://api.example/" }] }, "not an HTTPS URL"],
  [{ apis: [{ ...PLAIN, ownToken: true }] }, "ownToken does not exist"],
  [{ apis: [PLAIN, PLAIN] }, "twice"],
  [{ apis: [{ ...TOOLS, ownTokens: false }] }, "always has its own tokens"],
  [{ apis: [{ ...TOOLS, introspectionSecret: "short" }] }, "at least 32"],
  [{ apis: [TOOLS, { ...OWN, introspectionSecret: TOOLS.introspectionSecret }] }, "introspectionSecret of its own"],
  [{ apis: [{ ...TOOLS, url: `${origin}/poppy/mcp` }] }, "path or host of its own"],
  [{ apis: [{ ...OWN, server: origin }] }, "path or host of its own"],
  [{ apis: [{ ...OWN, server: "https://b.example" }], domains: { "b.example": "serve" } }, "path or host of its own"],
  [{ signIn: { issuer: "http://id.example" } }, "not an HTTPS URL"],
  [{ signIn: { issuer: "https://id.example", oidc: {} } }, "one of three forms"],
  [{ signIn: { oidc: { issuer: "https://id.example" } } }, "clientId"],
  [{ signIn: { issuer: "https://id.example" }, auth: { device: true } }, "external issuer"],
])("%j is a mistake, and the error says so", async (options, words) => {
  const shop = await openShop({ origin });
  expect(() => shop.replica(options as Partial<CompanyOptions>)).toThrow(
    expect.objectContaining({ code: "invalid_configuration", message: expect.stringContaining(words) }),
  );
});
