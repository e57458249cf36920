import { exportJWK, generateKeyPair, type JWK } from "jose";
import { LRUCache } from "lru-cache";
import { createJwtSigner, type JwtSigner } from "../../protocol/jws.ts";
import { type Clock, unixSeconds } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import { bindingClaims } from "../sessions/signer.ts";

/** RFC 9449 §8.1, and a length that fits in a header. */
const NONCE = /^[\x21\x23-\x5b\x5d-\x7e]{1,1024}$/;

/** 4.5. Each sign-in has a key of its own, so a key serves one User ID, and is sealed with the tokens that need it. */
export async function newDpopKey(): Promise<JWK> {
  return exportJWK((await generateKeyPair("ES256", { extractable: true })).privateKey);
}

/** 4.5, RFC 9449 §5.1. */
export function takesDpop({ company }: Link): boolean {
  return !!company.issuer?.dpop_signing_alg_values_supported.includes("ES256");
}

/** Signs DPoP proofs. A `server` is a service's URL, or `"issuer"`: each has its own nonces (RFC 9449 §9). */
export class Prover {
  readonly #clock: Clock;
  /** By User ID too, or a Company could match Users by a nonce that it gave to one of them. */
  readonly #nonces = new LRUCache<string, string>({
    maxSize: 2_000_000,
    sizeCalculation: (nonce, key) => nonce.length + key.length + 100,
  });
  /** To import a key costs more than to sign with it. A signer lasts only as long as someone holds its key. */
  readonly #signers = new WeakMap<JWK, JwtSigner>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** RFC 9449 §4.2. */
  async prove(
    { userId }: Link,
    server: string,
    key: JWK,
    { method, url }: { method: string; url: string },
    token?: string,
  ): Promise<string> {
    const sign = this.#signers.get(key) ?? (await this.#import(key));
    const nonce = this.#nonces.get(`${userId} ${server}`);
    return sign({ ...(await bindingClaims(method, url, token)), iat: unixSeconds(this.#clock()), nonce });
  }

  async #import(key: JWK): Promise<JwtSigner> {
    const { kty, crv, x, y } = key;
    const sign = await createJwtSigner(key, { typ: "dpop+jwt", jwk: { kty, crv, x, y } });
    this.#signers.set(key, sign);
    return sign;
  }

  /** Keeps the nonce that any reply may bring (RFC 9449 §8.2), and gives whether this one did. */
  note({ userId }: Link, server: string, headers: Headers): boolean {
    const nonce = headers.get("dpop-nonce") ?? "";
    return NONCE.test(nonce) && !!this.#nonces.set(`${userId} ${server}`, nonce);
  }
}
