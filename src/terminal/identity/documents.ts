import type { JsonObject } from "papaver/agent";
import { DEVICE_GRANT, JWT_BEARER_GRANT } from "../../protocol/grants.ts";

export const DEFAULT_NAME = "Papaver terminal";
/** Listed without a port, since each sign-in takes a free one (4.2, RFC 8252 §7.3). */
export const LOOPBACK_REDIRECT = "http://127.0.0.1/poppy/agent/callback";

/**
 * An identity is two clients with one key. Drafts 0.1 and 0.2 need their own, because they allow no loopback redirect
 * and need another version of Operations than 0.3, where a client states one for all Companies.
 */
export type ClientKind = "current" | "sessionTokens";

/** What differs between the two clients' metadata. */
export const CLIENTS = {
  current: {
    redirect_uris: [LOOPBACK_REDIRECT],
    grant_types: ["authorization_code", "refresh_token", DEVICE_GRANT],
    response_types: ["code"],
    extensions: { operations: { version: "2" }, links: { version: "1" }, disclosures: { version: "1" } },
  },
  sessionTokens: {
    redirect_uris: [],
    grant_types: [JWT_BEARER_GRANT, "refresh_token", DEVICE_GRANT],
    response_types: [],
    extensions: { operations: { version: "1" } },
  },
} satisfies Record<ClientKind, JsonObject>;

export interface Identity {
  scope: "local" | "public";
  name: string;
  clients: { current: string; sessionTokens?: string | undefined };
  /** A private P-256 JWK with its `kid`. */
  key: JsonObject;
}

export function keySetOf({ kty, crv, x, y, kid }: JsonObject): { keys: JsonObject[] } {
  return { keys: [{ kty, crv, x, y, kid, alg: "ES256", use: "sig" } as JsonObject] };
}

export function keySetUrl({ clients }: Identity): string {
  return new URL("jwks.json", clients.current).href;
}

export function clientsOf({ clients }: Identity): [ClientKind, string][] {
  return Object.entries(clients).filter((entry): entry is [ClientKind, string] => entry[1] !== undefined);
}

/** The files of a public identity (4.1), by the URL at which each must be served. */
export function documentsOf(identity: Identity): Map<string, JsonObject> {
  const metadata = clientsOf(identity).map(([kind, clientId]): [string, JsonObject] => [
    clientId,
    {
      client_id: clientId,
      client_name: identity.name,
      jwks_uri: keySetUrl(identity),
      token_endpoint_auth_method: "private_key_jwt",
      token_endpoint_auth_methods_supported: ["private_key_jwt"],
      token_endpoint_auth_signing_alg: "ES256",
      ...CLIENTS[kind],
    },
  ]);
  return new Map([...metadata, [keySetUrl(identity), keySetOf(identity.key)]]);
}
