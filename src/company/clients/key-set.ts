import { importJWK, type JWK } from "jose";
import { isObject, type Json } from "../../protocol/json.ts";
import { PRIVATE_MEMBERS } from "../../protocol/jwk.ts";
import { Unverified } from "../http/errors.ts";
import { isSignedBy, type Jwt } from "./jwt.ts";

/** A JWT without `kid` is tried against each key, so their number bounds what it can cost. */
const MAX_CANDIDATES = 8;

/** The keys at a `jwks_uri`. A key is imported once for each algorithm, on first use. */
export class KeySet {
  readonly #keys: JWK[];
  readonly #imported = new Map<string, Promise<CryptoKey | undefined>>();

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
      const imported = this.#imported.get(name) ?? importKey(jwk, jwt.header.alg);
      this.#imported.set(name, imported);
      const key = await imported;
      if (key && (await isSignedBy(jwt, key))) return true;
    }
    return false;
  }

  #candidates({ header: { kid, alg = "" } }: Jwt<unknown>): JWK[] {
    return this.#keys
      .filter((key) => kid === undefined || key.kid === kid)
      .filter((key) => algorithmsOf(key).includes(alg) && (key.alg ?? alg) === alg)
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

/** All that any version allows. Which of them a JWT may use is checked when it is read. */
function algorithmsOf({ kty, crv }: JWK): string[] {
  if (kty === "RSA") return ["PS384", "PS256", "RS256"];
  return kty === "EC" && crv === "P-256" ? ["ES256"] : [];
}

/** Gives `undefined` for numbers that make no key. */
export async function importKey({ kty, crv, x, y, n, e }: JWK, alg?: string): Promise<CryptoKey | undefined> {
  const jwk = kty === "RSA" ? { kty, n, e } : { kty, crv, x, y };
  try {
    return (await importJWK(jwk, alg ?? algorithmsOf(jwk)[0])) as CryptoKey;
  } catch {
    return undefined;
  }
}
