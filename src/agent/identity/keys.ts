import { calculateJwkThumbprint, exportJWK, generateKeyPair, importJWK, type JWK } from "jose";
import { hasCode } from "../../protocol/errors.ts";
import type { Keyring } from "../../protocol/keyring.ts";
import { type Clock, MINUTE, SECOND } from "../../protocol/time.ts";
import type { KeyStore, StoredKey } from "../../storage/agent/keys.ts";
import { DELEGATION_LIFETIME } from "../sessions/signer.ts";

/** How long Companies may cache the key set. */
export const KEY_SET_SECONDS = 300;
/** How soon a replica sees what another did to the keys. */
const RELOAD_INTERVAL = 10 * SECOND;
/** Twice as long, for a Company whose cache filled from a CDN's without counting its `Age`. */
const PUBLISHED_BEFORE_USE = 2 * KEY_SET_SECONDS * SECOND;
const PUBLISHED_AFTER_USE = RELOAD_INTERVAL + DELEGATION_LIFETIME + MINUTE;

export interface SigningKey {
  kid: string;
  key: CryptoKey;
}

export type Keys = Pick<IdentityKeys, "published" | "signer" | "rotate" | "sweep" | "reseal">;

/** The keys at the Agent's `jwks_uri` (4.1), which sign client assertions and delegations. The first is made on first use. */
export class IdentityKeys {
  readonly #store: KeyStore;
  readonly #keyring: Keyring;
  readonly #clock: Clock;
  #cached: { signer: SigningKey; until: number } | undefined;

  constructor(store: KeyStore, keyring: Keyring, clock: Clock) {
    this.#store = store;
    this.#keyring = keyring;
    this.#clock = clock;
  }

  async published(): Promise<JWK[]> {
    return this.#inForce(await this.#list()).map((key) => JSON.parse(key.public_key));
  }

  async signer(): Promise<SigningKey> {
    if (this.#cached && this.#cached.until > this.#clock()) return this.#cached.signer;
    const keys = await this.#list();
    const stored = (keys.findLast(({ signs_from }) => signs_from <= this.#clock()) ?? keys[0]) as StoredKey;
    const key = await importJWK(await this.#keyring.open<JWK>(contextOf(stored), stored.sealed), "ES256");
    const signer = { kid: JSON.parse(stored.public_key).kid, key: key as CryptoKey };
    this.#cached = { signer, until: this.#clock() + RELOAD_INTERVAL };
    return signer;
  }

  /** Replicas that rotate at the same moment agree on one new key. For a leak, though, only our own new key will do. */
  async rotate(immediately: boolean): Promise<void> {
    for (let isDone = false; !isDone; ) {
      const newest = (await this.#list()).at(-1) as StoredKey;
      const signsFrom = immediately ? 0 : this.#clock() + PUBLISHED_BEFORE_USE;
      isDone = (await this.#add(newest.generation + 1, signsFrom)) || !immediately;
    }
    this.#cached = undefined;
    await this.sweep();
  }

  /** Deletes the keys that have left the set. */
  async sweep(): Promise<void> {
    const keys = await this.#store.listKeys();
    const [oldest] = this.#inForce(keys);
    if (oldest && oldest !== keys[0]) await this.#store.removeKeysBefore(oldest.generation);
  }

  /** Seals again each key that `first`, a keyring of the first secret alone, cannot open. */
  async reseal(first: Keyring): Promise<void> {
    for (const key of await this.#store.listKeys()) {
      const context = contextOf(key);
      await first.open(context, key.sealed).catch(async (error: unknown) => {
        if (!hasCode(error, "secret_mismatch")) throw error;
        const jwk = await this.#keyring.open(context, key.sealed);
        await this.#store.resealKey(key.generation, await first.seal(context, jwk));
      });
    }
  }

  /** A key leaves once a newer one has signed for as long as a delegation lasts. One that signs from 0 ousts all at once. */
  #inForce(keys: StoredKey[]): StoredKey[] {
    const settled = keys.findLastIndex(({ signs_from }) => signs_from + PUBLISHED_AFTER_USE <= this.#clock());
    return keys.slice(Math.max(0, settled));
  }

  async #list(): Promise<StoredKey[]> {
    const keys = await this.#store.listKeys();
    if (keys.length > 0) return keys;
    await this.#add(1, 0);
    return this.#store.listKeys();
  }

  async #add(generation: number, signsFrom: number): Promise<boolean> {
    const pair = await generateKeyPair("ES256", { extractable: true });
    const jwk = await exportJWK(pair.publicKey);
    const public_key = JSON.stringify({ ...jwk, kid: await calculateJwkThumbprint(jwk), alg: "ES256", use: "sig" });
    const sealed = await this.#keyring.seal(contextOf({ public_key }), await exportJWK(pair.privateKey));
    return this.#store.addKey({ generation, public_key, sealed, signs_from: signsFrom });
  }
}

function contextOf({ public_key }: Pick<StoredKey, "public_key">): string {
  return `key ${JSON.parse(public_key).kid}`;
}
