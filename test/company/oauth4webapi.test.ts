import * as oauth from "oauth4webapi";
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
      cause: [{ scheme: "bearer", parameters: { error: "invalid_token" } }],
    });
  },
);
