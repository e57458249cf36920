import * as oauth from "oauth4webapi";
import type { CompanyOptions } from "papaver/company";
import { expect, test } from "vitest";
import { localFetch } from "../support/server.ts";
import { openShop } from "../support/shop.ts";

const options = { [oauth.allowInsecureRequests]: true, [oauth.customFetch]: localFetch as never };

test.for(["ES256", "PS384"] as const)(
  "oauth4webapi discovers, signs in, refreshes and revokes with %s",
  async (alg) => {
    const shop = await openShop({ clock: undefined });
    const agent = await shop.agent({ alg, clock: Date.now });
    const user = await agent.visit(shop.origin);
    const client = { client_id: agent.clientId };
    const auth = oauth.PrivateKeyJwt({ key: agent.key.privateKey, kid: agent.key.kid });

    const domain = new URL(shop.origin);
    const resource = await oauth.processResourceDiscoveryResponse(
      domain,
      await oauth.resourceDiscoveryRequest(domain, options),
    );
    const issuer = new URL(resource.authorization_servers?.[0] ?? "");
    const discovered = await oauth.discoveryRequest(issuer, { ...options, algorithm: "oauth2" });
    const server = await oauth.processDiscoveryResponse(issuer, discovered);

    const [verifier, state] = [oauth.generateRandomCodeVerifier(), oauth.generateRandomState()];
    const query = new URLSearchParams({
      ...client,
      response_type: "code",
      redirect_uri: agent.redirectUri,
      scope: "orders:read",
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    const back = await user.browser.clickThrough(`${server.authorization_endpoint}?${query}`);
    const callback = oauth.validateAuthResponse(server, client, back, state);
    const tokens = await oauth.processAuthorizationCodeResponse(
      server,
      client,
      await oauth.authorizationCodeGrantRequest(server, client, auth, callback, agent.redirectUri, verifier, options),
    );
    expect(tokens).toMatchObject({ token_type: "bearer", scope: "orders:read" });

    const refresh = async (token = "") =>
      oauth.processRefreshTokenResponse(
        server,
        client,
        await oauth.refreshTokenGrantRequest(server, client, auth, token, options),
      );
    const { access_token, refresh_token = "" } = await refresh(tokens.refresh_token);
    user.accessToken = access_token;
    const read = async () => {
      const [url, { headers }] = await user.prepare("GET /orders", { headers: { authorization: undefined } });
      return oauth.protectedResourceRequest(access_token, "GET", new URL(url), new Headers(headers), null, options);
    };
    expect((await read()).status).toBe(200);

    await oauth.processRevocationResponse(await oauth.revocationRequest(server, client, auth, refresh_token, options));
    await expect(refresh(refresh_token)).rejects.toMatchObject({ error: "invalid_grant" });
    await expect(read()).rejects.toMatchObject({
      cause: [{ scheme: "bearer", parameters: { error: "invalid_token" } }, { scheme: "dpop" }],
    });
  },
);

/** An outside client with a DPoP key, at a Company that demands proofs with nonces. */
async function strictIssuer(demands: CompanyOptions["auth"], alg: string) {
  const shop = await openShop({
    clock: undefined,
    lifetimes: { devicePoll: 300 },
    auth: { dpop: "required", dpopNonces: true, ...demands },
  });
  const agent = await shop.agent({ clock: Date.now });
  const user = await agent.visit(shop.origin);
  const client: oauth.Client = { client_id: agent.clientId };
  const auth = oauth.PrivateKeyJwt({ key: agent.key.privateKey, kid: agent.key.kid });
  const issuer = new URL(shop.origin);
  const server = await oauth.processDiscoveryResponse(
    issuer,
    await oauth.discoveryRequest(issuer, { ...options, algorithm: "oauth2" }),
  );
  const keys = await oauth.generateKeyPair(alg);
  /** A new handle knows no nonce, so each step must be asked for one, and then pass. */
  async function withNonce<Result>(step: (how: typeof options & { DPoP: oauth.DPoPHandle }) => Promise<Result>) {
    const how = { ...options, DPoP: oauth.DPoP(client, keys) };
    await expect(step(how)).rejects.toSatisfy(oauth.isDPoPNonceError);
    return step(how);
  }
  const readOrders = (token: string) =>
    withNonce(async (how) => {
      user.accessToken = token;
      const [url, { headers }] = await user.prepare("GET /orders", { headers: { authorization: undefined } });
      return oauth.protectedResourceRequest(token, "GET", new URL(url), new Headers(headers), null, how);
    });
  return { shop, agent, user, client, auth, server, withNonce, readOrders };
}

test.for(["ES256", "PS256", "RS256"])(
  "oauth4webapi pushes, signs in, refreshes and calls with DPoP in %s",
  async (alg) => {
    const { agent, user, client, auth, server, withNonce, readOrders } = await strictIssuer({ requirePar: true }, alg);
    const verifier = oauth.generateRandomCodeVerifier();
    const request = {
      response_type: "code",
      redirect_uri: agent.redirectUri,
      scope: "orders:read",
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    };
    const { request_uri } = await withNonce(async (how) =>
      oauth.processPushedAuthorizationResponse(
        server,
        client,
        await oauth.pushedAuthorizationRequest(server, client, auth, request, how),
      ),
    );
    const query = new URLSearchParams({ client_id: client.client_id, request_uri });
    const back = await user.browser.clickThrough(`${server.authorization_endpoint}?${query}`);
    const callback = oauth.validateAuthResponse(server, client, back);
    const { refresh_token = "" } = await withNonce(async (how) =>
      oauth.processAuthorizationCodeResponse(
        server,
        client,
        await oauth.authorizationCodeGrantRequest(server, client, auth, callback, agent.redirectUri, verifier, how),
      ),
    );
    const tokens = await withNonce(async (how) =>
      oauth.processRefreshTokenResponse(
        server,
        client,
        await oauth.refreshTokenGrantRequest(server, client, auth, refresh_token, how),
      ),
    );
    expect(tokens).toMatchObject({ token_type: "dpop", scope: "orders:read" });
    expect((await readOrders(tokens.access_token)).status).toBe(200);
  },
);

test("oauth4webapi does Device Sign-In with DPoP", async () => {
  const { user, client, auth, server, withNonce, readOrders } = await strictIssuer({ device: true }, "ES256");
  const started = await oauth.processDeviceAuthorizationResponse(
    server,
    client,
    await oauth.deviceAuthorizationRequest(server, client, auth, { scope: "orders:read" }, options),
  );
  const poll = () =>
    withNonce(async (how) =>
      oauth.processDeviceCodeResponse(
        server,
        client,
        await oauth.deviceCodeGrantRequest(server, client, auth, started.device_code, how),
      ),
    );
  await expect(poll()).rejects.toMatchObject({ error: "authorization_pending" });
  await expect(poll()).rejects.toMatchObject({ error: "slow_down" });

  const { browser } = user;
  const login = await browser.submit(await browser.open(started.verification_uri), { user_code: started.user_code });
  await browser.submit(await browser.submit(login));
  const tokens = await poll();
  expect(tokens).toMatchObject({ token_type: "dpop", scope: "orders:read" });
  expect((await readOrders(tokens.access_token)).status).toBe(200);
});
