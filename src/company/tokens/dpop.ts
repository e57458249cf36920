import { calculateJwkThumbprint, type JWK } from "jose";
import { z } from "zod";
import { isObject } from "../../protocol/json.ts";
import { importPublicKey, type PublicKey } from "../../protocol/jws.ts";
import { MINUTE } from "../../protocol/time.ts";
import { isSignedBy, type Jwt, readJwt } from "../clients/jwt.ts";
import { hasPrivateMembers } from "../clients/key-set.ts";
import { spendJti } from "../clients/verification.ts";
import { Unverified } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Allowance } from "../rate-limits.ts";
import { ACCEPTANCE_WINDOW, checkBinding } from "../sessions/request-binding.ts";

export const DPOP_ALGORITHMS: readonly string[] = ["ES256", "PS256", "RS256"];

/** A nonce is handed out for one period, and accepted for that and the next. */
const NONCE_PERIOD = 2 * MINUTE;

const FORMAT = {
  name: "The DPoP proof",
  type: "dpop+jwt",
  algorithms: DPOP_ALGORITHMS,
  claims: z.object({
    htm: z.string(),
    htu: z.string(),
    iat: z.number(),
    exp: z.number().optional(),
    jti: z.string().min(1),
    ath: z.string().optional(),
    nonce: z.string().optional(),
  }),
};

/** A proof failed. The token endpoint and a resource report that differently (RFC 9449 §5, §7.1). */
export class BadProof extends Error {
  readonly code: "invalid_dpop_proof" | "use_dpop_nonce";
  readonly headers: Record<string, string>;

  constructor(message: string, nonce?: string) {
    super(message);
    this.code = nonce ? "use_dpop_nonce" : "invalid_dpop_proof";
    this.headers = nonce ? { "dpop-nonce": nonce } : {};
  }
}

interface ProofKey {
  key: PublicKey;
  thumbprint: string;
}

/** A key is kept as long as its Company remembers the header, so one's Agents cannot push out another's keys. */
const imported = new WeakMap<object, ProofKey>();

/** A proof that has passed every check but that for a replay. */
export interface UnspentProof {
  thumbprint: string;
  /** Refuses a replay, and counts a new proof against `allowances`. */
  spend(allowances?: readonly Allowance[]): Promise<void>;
}

/** RFC 9449 §4.3. Gives the thumbprint of the key that was proved, or nothing if the request has no proof. */
export async function verifyProof(exchange: Exchange, tokenHash?: string): Promise<string | undefined> {
  const proof = await readProof(exchange, tokenHash);
  await proof?.spend();
  return proof?.thumbprint;
}

export async function readProof(exchange: Exchange, tokenHash?: string): Promise<UnspentProof | undefined> {
  const { settings, jwtHeaders } = exchange.company;
  const compact = exchange.request.headers.get("dpop");
  if (compact === null || settings.auth.dpop === "off") return undefined;
  try {
    const proof = readJwt(compact, FORMAT, settings.limits.jwtBytes, jwtHeaders);
    checkBinding(exchange, proof, tokenHash);
    const { key, thumbprint } = imported.get(proof.header) ?? (await importKeyOf(proof));
    if (!(await isSignedBy(proof, key))) throw new Unverified("The DPoP proof was not signed by the key in its jwk.");
    if (settings.auth.dpopNonces) await checkNonce(exchange, proof.claims.nonce);
    const passesUntil = proof.claims.iat + ACCEPTANCE_WINDOW;
    return {
      thumbprint,
      spend: (allowances) => spendJti(exchange, thumbprint, proof, passesUntil, allowances).catch(throwAsBadProof),
    };
  } catch (error) {
    return throwAsBadProof(error);
  }
}

function throwAsBadProof(error: unknown): never {
  throw error instanceof Unverified ? new BadProof(error.message) : error;
}

async function importKeyOf({ header }: Jwt<unknown>): Promise<ProofKey> {
  const { jwk, alg } = header;
  if (!isObject(jwk) || hasPrivateMembers(jwk)) throw new Unverified("The DPoP proof's jwk must be a public key.");
  const key = await importPublicKey(jwk as JWK, alg);
  const thumbprint = key && (await calculateJwkThumbprint(jwk as JWK).catch(() => undefined));
  if (!key || !thumbprint) throw new Unverified(`The DPoP proof's jwk is no key for ${alg}.`);
  imported.set(header, { key, thumbprint });
  return { key, thumbprint };
}

/** RFC 9449 §8. A nonce is a signed period, so every replica knows it without storing it. */
async function checkNonce({ company: { keyring, clock } }: Exchange, nonce = ""): Promise<void> {
  const current = Math.floor(clock() / NONCE_PERIOD);
  const [period = "", ...rest] = nonce.split(".");
  const signature = rest.join(".");
  if (Math.abs(Number(period) - current) <= 1 && (await keyring.verify("dpop nonce", period, signature))) return;
  const fresh = `${current}.${await keyring.sign("dpop nonce", String(current))}`;
  throw new BadProof("Send the proof again with the nonce in DPoP-Nonce.", fresh);
}
