import { calculateJwkThumbprint, importJWK } from "jose";
import { z } from "zod";
import { misconfigured } from "../../protocol/errors.ts";
import type { JsonObject } from "../../protocol/json.ts";
import type { Keys, SigningKey } from "./keys.ts";

const PrivateKey = z.object({
  kty: z.literal("EC"),
  crv: z.literal("P-256"),
  x: z.string(),
  y: z.string(),
  d: z.string(),
  kid: z.string().optional(),
});
const UNUSABLE = "identity.key must be a private P-256 key as a JWK, or a JWKS with one.";

/** The one key of an identity whose key set someone else serves (4.1). It is never stored. */
export function hostedKeys(given: JsonObject): Keys {
  const candidates = Array.isArray(given?.keys) ? given.keys : [given];
  const [found] = candidates.flatMap((candidate) => PrivateKey.safeParse(candidate).data ?? []);
  if (!found) throw misconfigured(UNUSABLE);
  const { kid, ...jwk } = found;

  async function load(): Promise<SigningKey> {
    const key = await importJWK(jwk, "ES256").catch(() => Promise.reject(misconfigured(UNUSABLE)));
    return { kid: kid ?? (await calculateJwkThumbprint(jwk)), key: key as CryptoKey };
  }
  let signer: Promise<SigningKey> | undefined;
  return {
    signer: () => (signer ??= load()),
    published: async () => [],
    rotate: () => Promise.reject(misconfigured("A hosted identity's keys are rotated where they are published.")),
    sweep: async () => {},
    reseal: async () => {},
  };
}
