import { Store } from "../store.ts";

export interface StoredKey {
  generation: number;
  /** A JWK, as JSON. */
  public_key: string;
  sealed: string;
  /** It is published at once, but signs only from then. */
  signs_from: number;
}

/** The keys that an Agent publishes at its `jwks_uri`. */
export class KeyStore extends Store {
  /** Oldest first. */
  listKeys(): Promise<StoredKey[]> {
    return this.db.all(
      this.db.build
        .selectFrom("papaver_agent_keys")
        .select(["generation", "public_key", "sealed", "signs_from"])
        .where("agent", "=", this.owner)
        .orderBy("generation"),
    );
  }

  /** Of any number of callers with one generation, one gets `true`, so replicas agree on their keys. */
  addKey(key: StoredKey): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .insertInto("papaver_agent_keys")
        .values({ agent: this.owner, ...key })
        .onConflict((conflict) => conflict.doNothing())
        .returning("generation"),
    );
  }

  async resealKey(generation: number, sealed: string): Promise<void> {
    await this.db.all(
      this.db.build
        .updateTable("papaver_agent_keys")
        .set({ sealed })
        .where("agent", "=", this.owner)
        .where("generation", "=", generation),
    );
  }

  async removeKeysBefore(generation: number): Promise<void> {
    await this.db.all(
      this.db.build
        .deleteFrom("papaver_agent_keys")
        .where("agent", "=", this.owner)
        .where("generation", "<", generation),
    );
  }
}
