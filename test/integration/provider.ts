import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import Provider from "oidc-provider";
import { onTestFinished } from "vitest";
import { localFetch } from "../support/server.ts";

export const SIGNING_KEY = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey;
export const CLIENT_SECRET = "a secret with + and % and : in it";
const HOUR = 3600;

type Granted = { body: { access_token: string }; oidc: { params: { grant_type: string } } };

/** The real oidc-provider, at which carol logs in and allows everything. Call `configure` once its clients are known. */
export async function startProvider() {
  let listener: RequestListener = (_request, response) => response.writeHead(404).end();
  const server = createServer((request, response) => {
    const wait = request.url === "/token" ? running.waits.shift() : undefined;
    if (wait) response.writeHead(429, { "retry-after": wait }).end();
    else if (running.isDown) response.writeHead(502).end();
    else listener(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const issuer = `http://id.localhost:${(server.address() as AddressInfo).port}`;

  function configure({ features, ...configuration }: { features?: object } & Record<string, unknown>) {
    const provider = new Provider(issuer, {
      jwks: { keys: [{ ...SIGNING_KEY.export({ format: "jwk" }), kid: "k1" }] },
      cookies: { keys: ["a key for these tests alone"] },
      features: { devInteractions: { enabled: false }, ...features },
      findAccount: (_context: unknown, sub: string) => ({
        accountId: sub,
        claims: () => ({ sub, name: "Carol Díaz" }),
      }),
      claims: { openid: ["sub"], profile: ["name"] },
      conformIdTokenClaims: false,
      ttl: { AccessToken: HOUR, IdToken: HOUR, RefreshToken: HOUR, Grant: HOUR, Session: HOUR, Interaction: HOUR },
      ...configuration,
    });
    provider.on("grant.success", ({ body, oidc }: Granted) =>
      running.issued.push({ ...body, by: oidc.params.grant_type }),
    );
    const callback = provider.callback();
    listener = async (request, response) => {
      if (!request.url?.startsWith("/interaction/")) return callback(request, response);
      if (running.refuses) return provider.interactionFinished(request, response, { error: "access_denied" });
      const { params } = await provider.interactionDetails(request, response);
      const grant = new provider.Grant({ accountId: "carol", clientId: params.client_id });
      grant.addOIDCScope(params.scope);
      for (const resource of [params.resource ?? []].flat()) grant.addResourceScope(resource, params.scope);
      const result = { login: { accountId: "carol" }, consent: { grantId: await grant.save() } };
      return provider.interactionFinished(request, response, result);
    };
  }
  /** Every answer of the token endpoint, with the grant type that it was asked by. */
  const issued: { by: string; access_token: string; refresh_token?: string }[] = [];
  /** A request by the client `shop` about a token. */
  const post = (path: string, token = "") =>
    localFetch(issuer + path, {
      method: "POST",
      body: new URLSearchParams({ token, client_id: "shop", client_secret: CLIENT_SECRET }),
    });
  const running = {
    ...{ issuer, configure, issued, isDown: false, refuses: false },
    /** The next token requests each get 429, with one of these as `Retry-After`. */
    waits: [] as string[],
    introspect: async (token?: string) => (await post("/token/introspection", token)).json(),
    revoke: (token?: string) => post("/token/revocation", token),
  };
  return running;
}
