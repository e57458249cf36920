/* The peer of a refresh: rotation and `private_key_jwt`, in memory. Without the scope `openid` it signs no ID token. */
import { generateKeyPairSync } from "node:crypto";
import Provider from "oidc-provider";
import { ORIGIN, SCOPE } from "../shop.ts";
import { listen } from "./listen.ts";

export interface ProviderSettings {
  path: string;
  clientId: string;
  redirectUri: string;
  jwk: object;
}

const HOUR = 3600;

/** The adapter that comes with the package forgets all but its last thousand or so records. This one does less work. */
class MapAdapter {
  readonly #records = new Map<string, object>();

  async upsert(id: string, payload: object): Promise<void> {
    this.#records.set(id, payload);
  }

  async find(id: string): Promise<object | undefined> {
    return this.#records.get(id);
  }

  async consume(id: string): Promise<void> {
    Object.assign(this.#records.get(id) ?? {}, { consumed: Math.floor(Date.now() / 1000) });
  }
}

let provider: Provider;

export function serve({ path, clientId, redirectUri, jwk }: ProviderSettings): Promise<number> {
  const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  provider = new Provider(ORIGIN, {
    adapter: MapAdapter,
    clients: [
      {
        client_id: clientId,
        redirect_uris: [redirectUri],
        grant_types: ["authorization_code", "refresh_token"],
        token_endpoint_auth_method: "private_key_jwt",
        id_token_signed_response_alg: "ES256",
        jwks: { keys: [jwk] },
      },
    ],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    features: { devInteractions: { enabled: false } },
    findAccount: (_: unknown, accountId: string) => ({ accountId, claims: () => ({ sub: accountId }) }),
    rotateRefreshToken: true,
    routes: { token: path },
    scopes: ["offline_access", SCOPE],
    ttl: { AccessToken: HOUR, Grant: 90 * 24 * HOUR, RefreshToken: 90 * 24 * HOUR },
  });
  return listen(provider.callback());
}

/** Gives a refresh token for each account. */
export async function signIn({ clientId, accounts }: { clientId: string; accounts: string[] }): Promise<string[]> {
  const client = await provider.Client.find(clientId);
  return Promise.all(
    accounts.map(async (accountId) => {
      const grant = new provider.Grant({ accountId, clientId });
      grant.addOIDCScope(SCOPE);
      const grantId = await grant.save();
      return new provider.RefreshToken({ accountId, client, grantId, gty: "authorization_code", scope: SCOPE }).save();
    }),
  );
}
