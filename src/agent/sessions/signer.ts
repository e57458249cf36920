import { calculateJwkThumbprint, exportJWK, generateKeyPair, SignJWT } from "jose";
import { LRUCache } from "lru-cache";
import { randomId, sha256 } from "../../protocol/ids.ts";
import { createJwtSigner, type JwtSigner } from "../../protocol/jws.ts";
import { DELEGATION_TYPE, SESSION_TYPE } from "../../protocol/session-jwt.ts";
import { type Clock, HOUR, MINUTE, unixSeconds } from "../../protocol/time.ts";
import type { Keys, SigningKey } from "../identity/keys.ts";
import type { Link } from "../link.ts";

export const DELEGATION_LIFETIME: number = 4 * HOUR;
/** A delegation must still be valid when the Company checks it, by the Company's clock. */
const RENEW_BEFORE = 10 * MINUTE;

interface DelegatedKey {
  /** Its header carries the delegation. */
  sign: JwtSigner;
  signedBy: string;
  renewAt: number;
}

/** The claims that tie a JWT to one request (RFC 9449 §4.2). */
export async function bindingClaims(
  method: string,
  url: string,
  token: string | undefined,
): Promise<Record<string, string>> {
  const { origin, pathname } = new URL(url);
  return { htm: method, htu: origin + pathname, jti: randomId("jti"), ...(token && { ath: await sha256(token) }) };
}

/** 5.2. Each User ID has a delegated key of its own, which lives only in this process and cannot be exported. */
export class SessionSigner {
  readonly #clientId: string;
  readonly #keys: Keys;
  readonly #clock: Clock;
  readonly #delegated = new LRUCache<string, DelegatedKey>({ maxSize: 10_000, sizeCalculation: () => 1 });

  constructor(clientId: string, keys: Keys, clock: Clock) {
    this.#clientId = clientId;
    this.#keys = keys;
    this.#clock = clock;
  }

  async sign(
    link: Link,
    sid: string,
    { method, url }: { method: string; url: string },
    token?: string,
  ): Promise<string> {
    const { sign } = await this.#keyFor(link);
    const session = {
      iss: this.#clientId,
      aud: link.company.identifier,
      sid,
      sub: link.visit?.userId ?? link.userId,
      agent_id: link.agentId,
    };
    return sign({ ...session, ...(await bindingClaims(method, url, token)), iat: unixSeconds(this.#clock()) });
  }

  async #keyFor({ userId, trace }: Link): Promise<DelegatedKey> {
    const signer = await this.#keys.signer();
    const known = this.#delegated.get(userId);
    if (known && known.renewAt > this.#clock() && known.signedBy === signer.kid) return known;
    const made = await this.#delegate(signer);
    this.#delegated.set(userId, made);
    trace.ok("delegation", "Delegated a new key, for this User at this Company alone");
    return made;
  }

  async #delegate(signer: SigningKey): Promise<DelegatedKey> {
    const { publicKey, privateKey } = await generateKeyPair("ES256", { extractable: true });
    const jwk = await exportJWK(publicKey);
    // Rounded down, so that two Companies cannot match a User by the moment of issue.
    const issuedAt = Math.floor(this.#clock() / HOUR) * HOUR;
    const expiresAt = issuedAt + DELEGATION_LIFETIME;
    const claims = { iss: this.#clientId, cnf: { jwk }, iat: unixSeconds(issuedAt), exp: unixSeconds(expiresAt) };
    const delegation = await new SignJWT({ ...claims, jti: randomId("jti") })
      .setProtectedHeader({ typ: DELEGATION_TYPE, alg: "ES256", kid: signer.kid })
      .sign(signer.key);
    const header = { typ: SESSION_TYPE, kid: await calculateJwkThumbprint(jwk), poppy_dlg: delegation };
    const sign = await createJwtSigner(await exportJWK(privateKey), header);
    return { sign, signedBy: signer.kid, renewAt: expiresAt - RENEW_BEFORE };
  }
}
