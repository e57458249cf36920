import { base64url } from "jose";
import { isBase64url, type Primitives } from "./primitives.ts";

const ALGORITHMS = {
  ES256: { name: "ECDSA", hash: "SHA-256" },
  PS256: { name: "RSA-PSS", saltLength: 32 },
  PS384: { name: "RSA-PSS", saltLength: 48 },
  RS256: { name: "RSASSA-PKCS1-v1_5" },
};

const encoder = new TextEncoder();
const utf8 = new TextDecoder("utf-8", { fatal: true });

export const primitives: Primitives = {
  random: (bytes) => base64url.encode(crypto.getRandomValues(new Uint8Array(bytes))),

  sha256: async (text) => encode(await crypto.subtle.digest("SHA-256", encoder.encode(text))),

  async createMac(bytes) {
    const key = await crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, [
      "sign",
      "verify",
    ]);
    return {
      sign: async (text) => encode(await crypto.subtle.sign("HMAC", key, encoder.encode(text))),
      verify: (text, signature) =>
        isBase64url(signature) && crypto.subtle.verify("HMAC", key, decode(signature), encoder.encode(text)),
    };
  },

  createVerify: (key, alg) => async (input, signature) => {
    try {
      return await crypto.subtle.verify(ALGORITHMS[alg], key, decode(signature), encoder.encode(input));
    } catch {
      return false;
    }
  },

  async createSign({ kty, crv, x, y, d }) {
    const curve = { name: "ECDSA", namedCurve: "P-256" };
    const key = await crypto.subtle.importKey("jwk", { kty, crv, x, y, d }, curve, false, ["sign"]);
    return async (input) => encode(await crypto.subtle.sign(ALGORITHMS.ES256, key, encoder.encode(input)));
  },

  encodeText: (text) => base64url.encode(text),

  decodeText: (encoded) => utf8.decode(decode(encoded)),
};

function encode(bytes: ArrayBuffer): string {
  return base64url.encode(new Uint8Array(bytes));
}

function decode(encoded: string): Uint8Array<ArrayBuffer> {
  if (!isBase64url(encoded)) throw new TypeError("The text is not base64url.");
  return new Uint8Array(base64url.decode(encoded));
}
