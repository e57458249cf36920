import { decodeJwt, SignJWT } from "jose";
import type { CompanyOptions } from "papaver/company";
import { describe, expect, test } from "vitest";
import { inSession, toolCall } from "../mcp/support.ts";
import { hash, type Key, makeKey, type RawUser, random, signJwt } from "../support/raw-agent.ts";
import { openShop, SECRET } from "../support/shop.ts";
import { AgentBrowser } from "../website/support.ts";
import { CLIENT_SECRET, SIGNING_KEY, startProvider } from "./provider.ts";

const SCOPE = "orders:read orders:write";

async function visit(accessTokenFormat: "jwt" | "opaque", more: Partial<CompanyOptions> = {}) {
  const scope = more.website ? `${SCOPE} poppy:browser-sign-in` : SCOPE;
  const provider = await startProvider();
  const introspection = accessTokenFormat === "opaque" ? { clientId: "shop", clientSecret: CLIENT_SECRET } : undefined;
  const shop = await openShop({ signIn: { issuer: provider.issuer, introspection }, ...more });
  const agent = await shop.agent();
  const { client_id, redirect_uris, token_endpoint_auth_method } = agent.metadata;
  const grant_types = ["authorization_code", "refresh_token"];
  provider.configure({
    clients: [
      { client_id, redirect_uris, token_endpoint_auth_method, grant_types, jwks: agent.jwks },
      { client_id: "shop", client_secret: CLIENT_SECRET, grant_types: [], response_types: [] },
    ],
    scopes: ["openid", "offline_access", ...scope.split(" ")],
    issueRefreshToken: () => true,
    features: {
      introspection: { enabled: true, allowedPolicy: () => true },
      revocation: { enabled: true, allowedPolicy: () => true },
      resourceIndicators: {
        getResourceServerInfo: (_context: unknown, audience: string) => ({ scope, audience, accessTokenFormat }),
      },
    },
  });
  const user = await agent.visit(shop.origin);
  const resources = { own: shop.origin, mcp: `${shop.origin}/poppy/mcp`, other: "https://other.example" };
  const redemption = {
    ...(await user.authorize({ scope: `openid ${scope}`, resource: Object.values(resources) })),
    resource: shop.origin,
  };
  return { provider, shop, user, resources, redemption };
}

async function signedIn(format: "jwt" | "opaque") {
  const visited = await visit(format);
  return { ...visited, tokens: (await visited.user.token(visited.redemption)).body };
}

async function statusWith(user: RawUser, token: string) {
  user.accessToken = token;
  return (await user.call("GET /whoami")).status;
}

describe.each(["jwt", "opaque"] as const)("oidc-provider as the issuer of %s tokens", (format) => {
  test("signs a User in, and we serve no issuer of our own", async () => {
    const { provider, shop, user, tokens } = await signedIn(format);
    expect(tokens.access_token.includes(".")).toBe(format === "jwt");
    expect(user.company.poppy.auth.issuer).toBe(provider.issuer);
    expect((await user.call("GET /whoami")).body).toMatchObject({ account: "carol", scopes: SCOPE.split(" ") });
    expect((await shop.fetch(`${shop.origin}/.well-known/oauth-authorization-server`)).status).toBe(404);
    await user.refresh({ resource: shop.origin, scope: "orders:read" });
    expect((await user.call("PATCH /orders/o1", { json: { slot_id: "sunday" } })).body.error).toBe(
      "insufficient_scope",
    );
  });

  test("its refresh token, its ID token and rubbish are no access tokens", async () => {
    const { user, tokens } = await signedIn(format);
    const unsigned = tokens.id_token.replace(/[\w-]+$/, "");
    for (const token of [tokens.refresh_token, tokens.id_token, unsigned, `${tokens.access_token}AA`, "a.b.c", "x"]) {
      expect(await statusWith(user, token), token).toBe(401);
    }
  });

  test("a token works only at the service that it names (1.0/7-h)", async () => {
    const { user, resources } = await signedIn(format);
    const statuses = async (resource: string) => {
      expect((await user.refresh({ resource })).status).toBe(200);
      const withoutSession = await inSession(user, toolCall("my_orders"), { "poppy-session": undefined });
      return [await user.call("GET /orders"), await inSession(user, toolCall("my_orders")), withoutSession].map(
        ({ status }) => status,
      );
    };
    expect(await statuses(resources.own)).toEqual([200, 401, 401]);
    expect(await statuses(resources.mcp)).toEqual([401, 200, 200]);
    expect(await statuses(resources.other)).toEqual([401, 401, 401]);
  });

  test("a bound token needs a proof by its key, with or without a Session (1.0/5.3-m)", async () => {
    const { user, resources, redemption } = await visit(format);
    const key = await makeKey();
    const proof = (by: Key, htu: string, ath?: string) =>
      signJwt(by, { typ: "dpop+jwt", jwk: by.jwk }, { htm: "POST", htu, ath, iat: user.agent.now(), jti: random() });
    const endpoint = user.company.issuer.token_endpoint;
    const body = await user.authenticated({ ...redemption, resource: resources.mcp });
    const tokens = (
      await user.send([endpoint, { method: "POST", headers: { dpop: await proof(key, endpoint) }, body }])
    ).body;
    user.accessToken = tokens.access_token;
    for (const session of [{}, { "poppy-session": undefined }]) {
      const statusOf = async (scheme: string, by?: Key) => {
        const dpop = by && (await proof(by, resources.mcp, hash(tokens.access_token)));
        const headers = { ...session, authorization: `${scheme} ${tokens.access_token}`, dpop };
        return (await inSession(user, toolCall("my_orders"), headers)).status;
      };
      expect(await statusOf("DPoP", key)).toBe(200);
      expect([await statusOf("Bearer"), await statusOf("DPoP"), await statusOf("DPoP", await makeKey())]).toEqual([
        401, 401, 401,
      ]);
    }
  });

  test("an outage is 503, never a verdict, and passes", async () => {
    const { provider, shop, user } = await signedIn(format);
    provider.isDown = true;
    const { status, headers } = await user.call("GET /orders");
    expect([status, headers.has("retry-after"), shop.takeFaults().length]).toEqual([503, true, 1]);
    provider.isDown = false;
    shop.advance(15);
    expect((await user.call("GET /orders")).status).toBe(200);
  });
});

test("an opaque token stops working once it is revoked, and an outage of introspection is 503", async () => {
  const { provider, shop, user } = await signedIn("opaque");
  expect((await user.call("GET /orders")).status).toBe(200);
  provider.isDown = true;
  expect([(await user.call("GET /orders")).status, shop.takeFaults().length]).toEqual([503, 1]);
  provider.isDown = false;
  await user.revoke();
  expect((await user.call("GET /orders")).status).toBe(401);
});

test("a JWT by the issuer's key passes only if it is an access token for us", async () => {
  const { shop, user, tokens, resources } = await signedIn("jwt");
  const statusOf = async (claims: object, typ = "JWT") => {
    const jwt = new SignJWT({ ...decodeJwt(tokens.access_token), ...claims });
    return statusWith(user, await jwt.setProtectedHeader({ alg: "RS256", kid: "k1", typ }).sign(SIGNING_KEY));
  };
  expect(
    await statusOf({ client_id: undefined, azp: user.agent.clientId, scope: undefined, scp: ["orders:read"] }),
  ).toBe(200);
  expect(await statusOf({}, "logout+jwt")).toBe(401);
  for (const claims of [
    ...[{ scope: undefined }, { typ: "ID" }, { typ: "Refresh" }, { token_use: "id" }, { at_hash: "x" }],
    ...[{ iss: shop.origin }, { exp: user.agent.now() - 60 }, { exp: undefined }, { aud: undefined }],
    ...[
      { aud: [resources.own, resources.mcp] },
      { sub: user.agent.clientId },
      { sub: "s".repeat(257) },
      { cnf: { "x5t#S256": "x" } },
    ],
  ]) {
    expect(await statusOf(claims), JSON.stringify(claims)).toBe(401);
  }
  expect(await statusOf({ client_id: "https://other.example/client.json" })).toBe(400);
});

test("a joined browser whose token was sealed with a dropped secret is signed out, and is no fault", async () => {
  const { shop, user, redemption } = await visit("jwt", { website: { logout: () => [] } });
  await user.token(redemption);
  const browser = new AgentBrowser(user);
  await browser.submit(await browser.beginJoin());
  const cookie = [...browser.cookies].map((pair) => pair.join("=")).join("; ");
  const visitWith = (secret: string[]) =>
    shop.replica({ secret }).website.identify(new Request(shop.origin, { headers: { cookie } }));
  expect(await visitWith(["n".repeat(32), SECRET])).toMatchObject({ ok: true, visitor: { account: "carol" } });
  expect(await visitWith(["n".repeat(32)])).toMatchObject({ ok: true, visitor: { account: undefined } });
});
