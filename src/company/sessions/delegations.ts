import { calculateJwkThumbprint } from "jose";
import { LRUCache } from "lru-cache";
import { importPublicKey, type PublicKey } from "../../protocol/jws.ts";
import {
  DELEGATION_ALGORITHMS,
  DELEGATION_TYPE,
  delegationClaims,
  MAX_DELEGATION_SECONDS,
} from "../../protocol/session-jwt.ts";
import type { ClientDirectory } from "../clients/directory.ts";
import { checkTimes, readJwt, type Times } from "../clients/jwt.ts";
import type { KeySet } from "../clients/key-set.ts";
import type { Client } from "../clients/metadata.ts";
import { Unverified } from "../http/errors.ts";

const FORMAT = {
  name: "The delegation",
  type: DELEGATION_TYPE,
  algorithms: DELEGATION_ALGORITHMS,
  claims: delegationClaims,
};

export interface DelegatedKey {
  key: PublicKey;
  thumbprint: string;
  claims: Times & { iss: string; exp: number };
  /** The delegation is verified again once this set has been replaced, since its signer may be gone (10.7). */
  signedBy: WeakRef<KeySet>;
}

/** 5.2, checks 1 and 2. Delegations are cached by their whole text, never by a `jti` that another could copy. */
export class Delegations {
  readonly #clients: ClientDirectory;
  readonly #verified = new LRUCache<string, DelegatedKey>({
    maxSize: 10_000_000,
    sizeCalculation: (_, compact) => compact.length + 500,
  });

  constructor(clients: ClientDirectory) {
    this.#clients = clients;
  }

  async verify(compact: string, client: Client, source: string, now: number): Promise<DelegatedKey> {
    let delegated = this.#verified.get(compact);
    if (delegated?.signedBy.deref() !== (await this.#clients.keysOf(client, source)) || !delegated) {
      delegated = await this.#read(compact, client, source);
      this.#verified.set(compact, delegated);
    }
    if (delegated.claims.iss !== client.identity.clientId) {
      throw new Unverified("The delegation's iss is not the Session JWT's.");
    }
    checkTimes(FORMAT.name, delegated.claims, now);
    return delegated;
  }

  async #read(compact: string, client: Client, source: string): Promise<DelegatedKey> {
    // Its size is bounded by that of the Session JWT around it.
    const jwt = readJwt(compact, FORMAT, compact.length);
    const { iss, iat, exp, nbf, cnf } = jwt.claims;
    if (typeof jwt.header.kid !== "string") throw new Unverified("The delegation's kid is missing.");
    if (exp - iat > MAX_DELEGATION_SECONDS)
      throw new Unverified("The delegation's exp is over 24 hours after its iat.");
    const keySet = await this.#clients.checkSignature(client, jwt, source);
    const key = await importPublicKey(cnf.jwk, "ES256");
    if (!key) throw new Unverified("The delegation's cnf.jwk is not a point on P-256.");
    const thumbprint = await calculateJwkThumbprint(cnf.jwk);
    return { key, thumbprint, claims: { iss, iat, exp, nbf }, signedBy: new WeakRef(keySet) };
  }
}
