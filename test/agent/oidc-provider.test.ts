import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK } from "jose";
import { expect, onTestFinished, test, vi } from "vitest";
import { having } from "../support/app.ts";
import { challenge, json, openWorld, type Responder, type Sent } from "../support/mock-company.ts";
import { type Page, RawBrowser } from "../support/raw-browser.ts";
import { type Fetch, localFetch } from "../support/server.ts";

// It ships no types.
const { default: Provider } = createRequire(import.meta.url)("oidc-provider");

const PATHS = ["/.well-known/oauth-authorization-server", "/request", "/token", "/token/revocation", "/device/auth"];

/** The mock Company, with oidc-provider as its issuer: on a loopback server, as if behind a TLS proxy. */
async function openProvider() {
  // It reminds us of each default that is not meant for production.
  const reminders = [vi.spyOn(console, "warn"), vi.spyOn(console, "info")].map((spy) => spy.mockReturnValue());
  onTestFinished(() => {
    for (const spy of reminders) spy.mockRestore();
  });
  const world = openWorld();
  const { company, agent } = world;
  const key = await exportJWK((await generateKeyPair("RS256", { extractable: true })).privateKey);
  const provider = new Provider(company.issuer, {
    jwks: { keys: [key] },
    cookies: { keys: ["a cookie key for tests"] },
    scopes: ["openid", "read", "write"],
    discovery: { protected_resources: [company.origin] },
    // Its only peer is our Agent, whose name resolves nowhere.
    fetch: (url: string) => agent.fetch(new Request(url)),
    findAccount: (_: unknown, accountId: string) => ({ accountId, claims: () => ({ sub: accountId }) }),
    issueRefreshToken: () => true,
    expiresWithSession: () => false,
    rotateRefreshToken: true,
    ttl: {
      AccessToken: 600,
      DeviceCode: 600,
      Grant: 600,
      IdToken: 600,
      Interaction: 600,
      RefreshToken: 600,
      Session: 600,
    },
    features: {
      clientIdMetadataDocument: { enabled: true, ack: "draft-03" },
      pushedAuthorizationRequests: { enabled: true, requirePushedAuthorizationRequests: true },
      dPoP: { enabled: true, nonceSecret: randomBytes(32), requireNonce: () => true },
      deviceFlow: { enabled: true },
      revocation: { enabled: true, allowedPolicy: () => true },
    },
  });
  provider.proxy = true;
  const server = createServer(provider.callback()).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  const viaProxy: Fetch = (target, init = {}) => {
    const { host, pathname, search } = new URL(target);
    const headers = {
      ...Object.fromEntries(new Headers(init.headers)),
      "x-forwarded-host": host,
      "x-forwarded-proto": "https",
    };
    return localFetch(`http://localhost:${(server.address() as AddressInfo).port}${pathname}${search}`, {
      ...init,
      headers,
    });
  };
  const forward: Responder = ({ url, method, headers, body }) => viaProxy(url, { method, headers, body: body || null });
  for (const path of PATHS) company.routes.set(company.issuer + path, forward);

  /** Takes only a token that the provider holds, with a proof of the key that it is bound to. */
  company.api = async ({ headers, proof }: Sent) => {
    const token = await provider.AccessToken.find(/^DPoP (.+)/.exec(headers.get("authorization") ?? "")?.[1] ?? "none");
    const isGood = token && proof && token.jkt === (await calculateJwkThumbprint(proof.header.jwk as JWK));
    return isGood ? json({ account: token.accountId }) : challenge(401, 'DPoP error="invalid_token"');
  };

  /** Logs in as alice and says yes to each page, until the provider sends the browser away or has no more to ask. */
  async function approve(url: string): Promise<Page> {
    const browser = new RawBrowser(viaProxy);
    let page = await browser.open(url);
    for (let pages = 0; pages < 8 && !page.leftFor && page.html.includes("<form"); pages++) {
      page = await browser.submit(page, page.html.includes('name="login"') ? { login: "alice", password: "any" } : {});
    }
    return page;
  }
  const posts = (path: string) => world.sent.filter(({ url }) => url.pathname === path);
  return { ...world, provider, approve, posts, shop: await world.connect() };
}

async function signInDirectly() {
  const world = await openProvider();
  const { id, url } = await world.shop.signIn({ scopes: ["read"] });
  const { leftFor } = await world.approve(await world.follow(url));
  await world.comeBack(leftFor ?? "");
  expect(await world.shop.checkSignIn(id)).toEqual({ status: "done", scopes: ["read"] });
  return world;
}

test("Direct Sign-In, with PAR and DPoP with nonces", async () => {
  const { shop, posts } = await signInDirectly();
  expect(posts("/request").map(({ proof }) => typeof proof?.claims.nonce)).toEqual(["undefined", "string"]);
  expect(having("done", await shop.call("my_orders")).result).toMatchObject({ account: "alice" });
});

test("refresh with rotation, and revocation", async () => {
  const { shop, company, provider, posts } = await signInDirectly();
  const { api } = company;
  for (let refreshes = 0; refreshes < 2; refreshes++) {
    company.api = () => {
      company.api = api;
      return challenge(401, 'DPoP error="invalid_token"');
    };
    having("done", await shop.call("my_orders"));
  }
  expect(new Set(posts("/token").flatMap(({ form }) => form.refresh_token ?? [])).size).toBe(2);

  const revoked: unknown[] = [];
  provider.on("grant.revoked", (_: unknown, grantId: string) => revoked.push(grantId));
  await shop.signOut();
  expect(revoked).toHaveLength(1);
  having("needs_sign_in", await shop.call("my_orders"));
});

test("Device Sign-In", async () => {
  const { shop, approve, advance, posts } = await openProvider();
  const { id, url } = await shop.signIn({ type: "device", scopes: ["read"] });
  advance(5);
  expect((await shop.checkSignIn(id)).status).toBe("pending");
  expect(posts("/token")).not.toEqual([]);
  await approve(url);
  advance(5);
  expect(await shop.checkSignIn(id)).toEqual({ status: "done", scopes: ["read"] });
  expect(having("done", await shop.call("my_orders")).result).toMatchObject({ account: "alice" });
});
