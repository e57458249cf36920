import { importJWK, type JWK } from "jose";
import { primitives } from "#crypto";
import type { Algorithm, Verify } from "./crypto/primitives.ts";

/** RFC 7518 §3.3, §3.5. */
export const MIN_RSA_BITS = 2048;

/** A public key, good for one algorithm. */
export interface PublicKey {
  alg: Algorithm;
  verify: Verify;
}

/** All that any version allows. Which of them a JWT may use is checked when it is read. */
export function algorithmsOf({ kty, crv }: JWK): Algorithm[] {
  if (kty === "RSA") return ["PS384", "PS256", "RS256"];
  return kty === "EC" && crv === "P-256" ? ["ES256"] : [];
}

/** Gives `undefined` for numbers that make no key for this algorithm, or one too weak. */
export async function importPublicKey(jwk: JWK, named: string | undefined): Promise<PublicKey | undefined> {
  const alg = algorithmsOf(jwk).find((each) => each === named);
  if (!alg) return undefined;
  const { kty, crv, x, y, n, e } = jwk;
  try {
    const key = (await importJWK(kty === "RSA" ? { kty, n, e } : { kty, crv, x, y }, alg)) as CryptoKey;
    const isStrong = kty !== "RSA" || (key.algorithm as RsaKeyAlgorithm).modulusLength >= MIN_RSA_BITS;
    return isStrong ? { alg, verify: primitives.createVerify(key, alg) } : undefined;
  } catch {
    return undefined;
  }
}

export type JwtSigner = (claims: object) => Promise<string>;

/** Gives a function that signs JWTs with a private P-256 key, all under one header. The key cannot be had from it. */
export async function createJwtSigner(jwk: JWK, header: object): Promise<JwtSigner> {
  const sign = await primitives.createSign(jwk);
  const encodedHeader = primitives.encodeText(JSON.stringify({ ...header, alg: "ES256" }));
  return async (claims) => {
    const input = `${encodedHeader}.${primitives.encodeText(JSON.stringify(claims))}`;
    return `${input}.${await sign(input)}`;
  };
}
