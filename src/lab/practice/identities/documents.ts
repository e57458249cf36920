import { calculateJwkThumbprint, exportJWK, exportPKCS8, generateKeyPair, type JWK } from "jose";
import { DEVICE_GRANT, JWT_BEARER_GRANT, MEDIATED_GRANT } from "../../../protocol/grants.ts";
import type { Application, PublicKey } from "./application.ts";
import type { Identities, Identity } from "./records.ts";

interface Addresses {
  client_id: string;
  jwks_uri: string;
  /** The hosted callback is the last. */
  redirect_uris: string[];
}

/** What the visiting Agent is told, once. It has no private key if the Agent brought its own keys. */
export interface Handover extends Addresses {
  kid: string;
  private_jwk?: JWK;
  private_pem?: string;
}

/** Publishes an identity. The private key goes only into the answer. */
export async function host(identities: Identities, origin: string, { jwks, ...rest }: Application): Promise<Handover> {
  const { keys: given, ...secrets } = jwks ?? (await makeKey());
  const keys = await Promise.all(
    given.map(async (key) => ({ ...key, kid: key.kid ?? (await calculateJwkThumbprint(key)) })),
  );
  const identity = { ...rest, keys };
  return { ...addressesOf(origin, await identities.add(identity), identity), kid: keys[0]?.kid ?? "", ...secrets };
}

async function makeKey(): Promise<{ keys: PublicKey[]; private_jwk: JWK; private_pem: string }> {
  const { privateKey } = await generateKeyPair("ES256", { extractable: true });
  const { x = "", y = "", d } = await exportJWK(privateKey);
  const point = { kty: "EC", crv: "P-256", x, y } as const;
  const key: PublicKey = { ...point, alg: "ES256", kid: await calculateJwkThumbprint(point) };
  return { keys: [key], private_jwk: { ...key, d }, private_pem: await exportPKCS8(privateKey) };
}

function addressesOf(origin: string, id: string, { redirect_uris }: Identity): Addresses {
  const base = `${origin}/identities/${id}`;
  return {
    client_id: `${base}/client.json`,
    jwks_uri: `${base}/jwks.json`,
    redirect_uris: [...redirect_uris, `${base}/callback`],
  };
}

/** 4.1, for every version. Only drafts up to 0.3 read `extensions`. */
export function clientMetadata(origin: string, id: string, identity: Identity): object {
  return {
    ...addressesOf(origin, id, identity),
    client_name: identity.name,
    logo_uri: `${origin}/icon.svg`,
    grant_types: ["authorization_code", "refresh_token", DEVICE_GRANT, MEDIATED_GRANT, JWT_BEARER_GRANT],
    response_types: ["code"],
    token_endpoint_auth_method: "private_key_jwt",
    extensions: identity.extensions,
  };
}
