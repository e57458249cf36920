import { calculateJwkThumbprint, exportJWK, generateKeyPair, importJWK, type JWK } from "jose";
import type { Keyring } from "../../protocol/keyring.ts";
import { type Clock, MINUTE } from "../../protocol/time.ts";
import type { KeyStore, StoredKey } from "../../storage/agent/keys.ts";

/** How soon a replica sees what another did to the keys. */
const RELOAD_INTERVAL = MINUTE;

export interface SigningKey {
  kid: string;
  key: CryptoKey;
}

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
    return (await this.#list()).map((key) => JSON.parse(key.public_key));
  }

  async signer(): Promise<SigningKey> {
    if (this.#cached && this.#cached.until > this.#clock()) return this.#cached.signer;
    const stored = (await this.#list()).at(-1) as StoredKey;
    const { kid } = JSON.parse(stored.public_key);
    const key = await importJWK(await this.#keyring.open<JWK>(`key ${kid}`, stored.sealed), "ES256");
    this.#cached = { signer: { kid, key: key as CryptoKey }, until: this.#clock() + RELOAD_INTERVAL };
    return this.#cached.signer;
  }

  async #list(): Promise<StoredKey[]> {
    const keys = await this.#store.listKeys();
    if (keys.length > 0) return keys;
    await this.#add(1);
    return this.#store.listKeys();
  }

  async #add(generation: number): Promise<void> {
    const pair = await generateKeyPair("ES256", { extractable: true });
    const jwk = await exportJWK(pair.publicKey);
    const kid = await calculateJwkThumbprint(jwk);
    await this.#store.addKey({
      generation,
      public_key: JSON.stringify({ ...jwk, kid, alg: "ES256", use: "sig" }),
      sealed: await this.#keyring.seal(`key ${kid}`, await exportJWK(pair.privateKey)),
      created_at: this.#clock(),
    });
  }
}
