import { base64url, type CryptoKey, calculateJwkThumbprint, exportJWK, generateKeyPair, type JWK } from "jose";

const ALGORITHMS = {
  ES256: { name: "ECDSA", hash: "SHA-256" },
  PS384: { name: "RSA-PSS", saltLength: 48 },
  RS256: { name: "RSASSA-PKCS1-v1_5" },
} as const;

export interface Key {
  alg: keyof typeof ALGORITHMS;
  kid: string;
  /** The public half. */
  jwk: JWK;
  privateKey: CryptoKey;
}

/** What to change in a valid JWT. A member that is `undefined` is left out. */
export interface Spoil {
  header?: Record<string, unknown>;
  claims?: Record<string, unknown>;
  /** Signs in place of the right key, under the right key's name. With `null` there is no signature. */
  signer?: Key | null;
}

export async function makeKey(alg: Key["alg"] = "ES256"): Promise<Key> {
  const { publicKey, privateKey } = await generateKeyPair(alg, { extractable: true });
  const jwk = await exportJWK(publicKey);
  return { alg, kid: await calculateJwkThumbprint(jwk), jwk, privateKey };
}

/** Signs with Web Crypto, because jose refuses to write a header that is wrong. */
export async function signJwt(key: Key, header: object, claims: object, spoil: Spoil = {}): Promise<string> {
  const parts = [
    { alg: key.alg, ...header, ...spoil.header },
    { ...claims, ...spoil.claims },
  ];
  const input = parts.map((part) => base64url.encode(JSON.stringify(part))).join(".");
  if (spoil.signer === null) return `${input}.`;
  const { alg, privateKey } = spoil.signer ?? key;
  const signature = await crypto.subtle.sign(ALGORITHMS[alg], privateKey, new TextEncoder().encode(input));
  return `${input}.${base64url.encode(new Uint8Array(signature))}`;
}

/** Unix seconds. */
export function now(): number {
  return Math.floor(Date.now() / 1000);
}

/** The members of a JWK that make up its public half. */
export const PUBLIC_MEMBERS = ["kty", "crv", "x", "y", "n", "e"];
