import { Store } from "../store.ts";
import { selectAccount } from "./link-queries.ts";

export interface SealedGrant {
  id: string;
  sealed: string;
}

export interface RetiredGrant extends SealedGrant {
  user_id: string;
  retries: number;
}

export interface AccountState {
  grant: SealedGrant | undefined;
  /** Whether the last sign-in was ended, at the Agent or at the Company. */
  signedOut: boolean;
}

/** The tokens of each sign-in. A User has one grant in use at a Company; any other is retired and awaits revocation. */
export class HeldGrantStore extends Store {
  async accountState(userId: string): Promise<AccountState> {
    const row = await this.db.first(this.db.bind(selectAccount, { agent: this.owner, userId }));
    return {
      grant: row?.id && row.sealed ? { id: row.id, sealed: row.sealed } : undefined,
      signedOut: typeof row?.signed_out_at === "number",
    };
  }

  /** Puts a new grant in use, which retires the one before. */
  async adoptGrant(userId: string, { id, sealed }: SealedGrant): Promise<void> {
    await this.db.batch([
      this.#link(userId).set({ grant_id: id, signed_out_at: null }),
      this.#insert(userId, { id, sealed }),
      this.#markRetired(userId),
    ]);
  }

  /** Keeps a grant that is never to be used, until it has been revoked. */
  async addRetired(userId: string, grant: SealedGrant): Promise<void> {
    await this.db.batch([this.#insert(userId, grant), this.#markRetired(userId)]);
  }

  /** Retires the grant in use. With `id`, only if it is still that one, since the User may have signed in again. */
  async retireGrant(userId: string, now: number, id?: string): Promise<void> {
    const link = this.#link(userId).set({ grant_id: null, signed_out_at: now });
    await this.db.batch([
      id === undefined ? link.where("grant_id", "is not", null) : link.where("grant_id", "=", id),
      this.#markRetired(userId),
    ]);
  }

  async listRetired(userId: string): Promise<string[]> {
    const rows = await this.db.all(
      this.#grants().where("user_id", "=", userId).where("id", "not in", this.#inUse(userId)),
    );
    return rows.map(({ id }) => id);
  }

  /** Gives each retired grant that is due to one caller, and makes it due again at `next`. */
  claimRetired(now: number, next: number, limit: number): Promise<RetiredGrant[]> {
    return this.db.all(
      this.db.build
        .updateTable("papaver_agent_grants")
        .set((row) => ({ retry_at: next, retries: row("retries", "+", 1) }))
        .where("agent", "=", this.owner)
        .where("retry_at", "<=", now)
        .where("id", "in", this.#grants().where("retry_at", "<=", now).orderBy("retry_at").limit(limit))
        .returning(["id", "sealed", "user_id", "retries"]),
    );
  }

  /** Gives the sealed tokens to one caller at a time: two refreshes at once could end the grant. */
  async leaseGrant(
    id: string,
    lease: string,
    now: number,
    until: number,
  ): Promise<{ sealed: string } | "busy" | "gone"> {
    const [[leased], [found]] = await this.db.batch([
      this.#grant(id).set({ lease, lease_until: until }).where("lease_until", "<=", now).returning("sealed"),
      this.#grants().where("id", "=", id),
    ]);
    return leased ? { sealed: leased.sealed } : found ? "busy" : "gone";
  }

  /** Ends the lease, and stores new tokens if there are any. Gives false if another caller has taken the lease over. */
  releaseGrant(id: string, lease: string, sealed?: string): Promise<boolean> {
    return this.db.changes(
      this.#grant(id).set({ lease: null, lease_until: 0, sealed }).where("lease", "=", lease).returning("id"),
    );
  }

  async forgetGrant(id: string): Promise<void> {
    await this.db.all(
      this.db.build.deleteFrom("papaver_agent_grants").where("agent", "=", this.owner).where("id", "=", id),
    );
  }

  #insert(userId: string, { id, sealed }: SealedGrant) {
    return this.db.build
      .insertInto("papaver_agent_grants")
      .values({ agent: this.owner, id, user_id: userId, sealed, lease_until: 0, retries: 0 });
  }

  /** So that the upkeep finds a User's retired grants by an index, however many others are in use. */
  #markRetired(userId: string) {
    return this.db.build
      .updateTable("papaver_agent_grants")
      .set({ retry_at: 0 })
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId)
      .where("retry_at", "is", null)
      .where("id", "not in", this.#inUse(userId));
  }

  #inUse(userId: string) {
    return this.db.build
      .selectFrom("papaver_agent_links")
      .select("grant_id")
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId)
      .where("grant_id", "is not", null);
  }

  #link(userId: string) {
    return this.db.build
      .updateTable("papaver_agent_links")
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId);
  }

  #grant(id: string) {
    return this.db.build.updateTable("papaver_agent_grants").where("agent", "=", this.owner).where("id", "=", id);
  }

  #grants() {
    return this.db.build.selectFrom("papaver_agent_grants").select("id").where("agent", "=", this.owner);
  }
}
