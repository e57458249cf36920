import type { JWK } from "jose";

/** Node answers at once, and Web Crypto later. Always await it: a promise of `false` is truthy. */
type Answer<Value> = Value | Promise<Value>;

export type Algorithm = "ES256" | "PS256" | "PS384" | "RS256";

/** Checks a JWS signature over its signing input. One that is malformed is wrong. */
export type Verify = (input: string, signature: string) => Answer<boolean>;

/** Makes the ES256 signature of a JWS signing input. */
type Sign = (input: string) => Answer<string>;

/** HMAC-SHA-256 under one key. */
export interface Mac {
  sign(text: string): Answer<string>;
  /** Takes as long however much of the signature is right. */
  verify(text: string, signature: string): Answer<boolean>;
}

/**
 * What "#crypto" gives. On Node, Web Crypto takes a trip to the thread pool for each call, which costs many times a
 * hash and about as much as a signature check. Text is taken as UTF-8, and bytes are given in base64url.
 */
export interface Primitives {
  random(bytes: number): string;
  sha256(text: string): Answer<string>;
  createMac(key: Uint8Array<ArrayBuffer>): Answer<Mac>;
  /** `key` is public, extractable, and was imported for `alg`. */
  createVerify(key: CryptoKey, alg: Algorithm): Verify;
  /** `jwk` is a private P-256 key. */
  createSign(jwk: JWK): Answer<Sign>;
  encodeText(text: string): string;
  /** Throws unless it is UTF-8 in base64url. */
  decodeText(encoded: string): string;
}

/** RFC 7515 §2: no padding and no white space, which decoders would skip, as they would a lone last character. */
export function isBase64url(text: string): boolean {
  return text.length % 4 !== 1 && /^[\w-]*$/.test(text);
}
