import type { JWK } from "jose";
import { isObject, type Json } from "../../protocol/json.ts";
import { PRIVATE_MEMBERS } from "../../protocol/jwk.ts";
import { algorithmsOf, importPublicKey, type PublicKey } from "../../protocol/jws.ts";
import { Unverified } from "../http/errors.ts";
import { isSignedBy, type Jwt } from "./jwt.ts";

/** A JWT without `kid` is tried against each key, so their number bounds what it can cost. */
const MAX_CANDIDATES = 8;

/** The keys at a `jwks_uri`. A key is imported once for each algorithm, on first use. */
export class KeySet {
  readonly #keys: JWK[];
  readonly #imported = new Map<string, Promise<PublicKey | undefined>>();

  constructor(document: Json) {
    if (!isObject(document) || !Array.isArray(document.keys)) throw new Unverified("The key set has no list of keys.");
    const keys = document.keys.filter(isObject);
    if (keys.some(hasPrivateMembers)) {
      throw new Unverified("The key set contains a private key. Replace that key, and publish only public ones.");
    }
    this.#keys = keys.filter(isForVerifying).map(essentialsOf);
  }

  /** Whether the set has a key that could have signed the JWT. */
  knows(jwt: Jwt<unknown>): boolean {
    return this.#candidates(jwt).length > 0;
  }

  async verifies(jwt: Jwt<unknown>): Promise<boolean> {
    for (const jwk of this.#candidates(jwt)) {
      const name = `${this.#keys.indexOf(jwk)} ${jwt.header.alg}`;
      const imported = this.#imported.get(name) ?? importPublicKey(jwk, jwt.header.alg);
      this.#imported.set(name, imported);
      const key = await imported;
      if (key && (await isSignedBy(jwt, key))) return true;
    }
    return false;
  }

  #candidates({ header: { kid, alg = "" } }: Jwt<unknown>): JWK[] {
    return this.#keys
      .filter((key) => kid === undefined || key.kid === kid)
      .filter((key) => algorithmsOf(key).some((each) => each === alg) && (key.alg ?? alg) === alg)
      .slice(0, MAX_CANDIDATES);
  }
}

function isForVerifying(key: JWK): boolean {
  const mayVerify = !Array.isArray(key.key_ops) || key.key_ops.includes("verify");
  return algorithmsOf(key).length > 0 && (key.use ?? "sig") === "sig" && mayVerify;
}

/** The cache weighs a set by its text, and lists and objects take many times that once parsed. So none is kept. */
function essentialsOf({ kty, kid, alg, crv, x, y, n, e }: JWK): JWK {
  const members = Object.entries({ kty, kid, alg, crv, x, y, n, e }).filter(([, value]) => value != null);
  return Object.fromEntries(members.map(([name, value]) => [name, typeof value === "object" ? false : value]));
}

export function hasPrivateMembers(jwk: object): boolean {
  return PRIVATE_MEMBERS.some((member) => member in jwk);
}
