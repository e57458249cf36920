import { calculateJwkThumbprint, type JWK } from "jose";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { MIN_RSA_BITS } from "../../protocol/jws.ts";
import { CLOCK_SKEW } from "../clients/jwt.ts";

/** Each costs an import. */
const MAX_KEYS = 16;

/** RFC 9421 §3.3, by the key's curve or type. A key has one algorithm, so a signature cannot choose another. */
const ALGORITHMS = new Map([
  ["Ed25519", { alg: "ed25519", parameters: { name: "Ed25519" } }],
  ["P-256", { alg: "ecdsa-p256-sha256", parameters: { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" } }],
  ["P-384", { alg: "ecdsa-p384-sha384", parameters: { name: "ECDSA", namedCurve: "P-384", hash: "SHA-384" } }],
  ["RSA", { alg: "rsa-pss-sha512", parameters: { name: "RSA-PSS", hash: "SHA-512", saltLength: 64 } }],
]);

export interface OperatorKey {
  alg: string;
  verifies(signature: BufferSource, base: BufferSource): Promise<boolean>;
  /** In Unix seconds. */
  from: number;
  until: number;
}

/** The usable keys of an operator's directory, by thumbprint. */
export async function readOperatorKeys(document: Json): Promise<Map<string, OperatorKey>> {
  const listed = isObject(document) && Array.isArray(document.keys) ? document.keys.filter(isObject) : [];
  const entries = await Promise.all(listed.slice(0, MAX_KEYS).map(readKey));
  return new Map(entries.filter((entry) => entry !== undefined));
}

/** Gives `undefined` for an entry that is no public key of ours to use. Its `kid` is not believed. */
async function readKey(entry: JsonObject): Promise<[string, OperatorKey] | undefined> {
  const { kty, crv, x, y, n, e } = entry as JWK;
  const algorithm = ALGORITHMS.get(crv ?? kty ?? "");
  if (!algorithm || "d" in entry || (entry.use ?? "sig") !== "sig") return undefined;
  const { alg, parameters } = algorithm;
  const jwk = { kty, crv, x, y, n, e };
  const key = await crypto.subtle.importKey("jwk", jwk, parameters, false, ["verify"]).catch(() => undefined);
  const thumbprint = await calculateJwkThumbprint(jwk).catch(() => undefined);
  if (!key || !thumbprint || (kty === "RSA" && (key.algorithm as RsaKeyAlgorithm).modulusLength < MIN_RSA_BITS))
    return undefined;
  const verifies: OperatorKey["verifies"] = (signature, base) =>
    crypto.subtle.verify(parameters, key, signature, base).catch(() => false);
  const from = typeof entry.nbf === "number" ? entry.nbf - CLOCK_SKEW : 0;
  return [thumbprint, { alg, verifies, from, until: typeof entry.exp === "number" ? entry.exp : Infinity }];
}
