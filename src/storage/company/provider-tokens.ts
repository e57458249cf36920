import { type SqlBool, sql } from "kysely";
import { randomId } from "../../protocol/ids.ts";
import { Store } from "../store.ts";

export interface SealedTokens {
  account: string;
  /** Changes with the tokens and never repeats, so that work on old ones cannot touch their successors. */
  version: string;
  sealed: string;
}

const TABLE = "papaver_provider_tokens";
const COLUMNS = ["account", "version", "sealed"] as const;

/** Each account's tokens from the Company's OpenID Connect provider. */
export class ProviderTokenStore extends Store {
  /** Those of a login replace any earlier ones. Until `keepUntil` they need no grant. */
  async saveTokens(account: string, sealed: string, keepUntil: number): Promise<void> {
    const row = { version: randomId("v"), sealed, lease_until: 0, keep_until: keepUntil };
    await this.db.all(
      this.db.build
        .insertInto(TABLE)
        .values({ company: this.owner, account, ...row })
        .onConflict((conflict) => conflict.columns(["company", "account"]).doUpdateSet(row)),
    );
  }

  findTokens(account: string): Promise<SealedTokens | undefined> {
    return this.db.first(this.#rows().select(COLUMNS).where("account", "=", account));
  }

  /** Of any number of concurrent callers, one gets `true`, and only it may use the refresh token. */
  leaseRefresh(seen: SealedTokens, now: number, until: number): Promise<boolean> {
    return this.db.changes(this.#update(seen).set({ lease_until: until }).where("lease_until", "<=", now));
  }

  /** Gives up the lease that was taken with this `until`, and no later one. */
  async releaseRefresh(seen: SealedTokens, until: number): Promise<void> {
    await this.db.all(this.#update(seen).set({ lease_until: 0 }).where("lease_until", "=", until));
  }

  /** Gives `false` if a login has replaced the tokens meanwhile, or they are gone. */
  finishRefresh(seen: SealedTokens, sealed: string): Promise<boolean> {
    return this.db.changes(this.#update(seen).set({ version: randomId("v"), sealed, lease_until: 0 }));
  }

  /**
   * Deletes the tokens that were seen, and ends the account's grants and what could still become one. If a login has
   * brought other tokens meanwhile, it changes nothing and gives `false`.
   */
  async endSignIns(account: string, seen: SealedTokens | undefined, now: number): Promise<boolean> {
    const { build } = this.db;
    const remaining = this.#rows().select("account").where("account", "=", account);
    const hasNone = sql<SqlBool>`not exists ${remaining}`;
    // Codes before grants: a redemption that wins its row first has its grant in place for the next statement.
    const [, , , others] = await this.db.batch([
      this.#delete()
        .where("account", "=", account)
        .where("version", "=", seen?.version ?? ""),
      build
        .updateTable("papaver_codes")
        .set({ state: "denied" })
        .where("company", "=", this.owner)
        .where("account", "=", account)
        .where(hasNone),
      build
        .updateTable("papaver_grants")
        .set({ revoked_at: now })
        .where("company", "=", this.owner)
        .where("account", "=", account)
        .where("revoked_at", "is", null)
        .where(hasNone),
      remaining,
    ]);
    return others.length === 0;
  }

  /** Deletes tokens that no grant, login or refresh needs. Each is given to one caller, to revoke. */
  takeUnneeded(now: number, limit: number): Promise<SealedTokens[]> {
    const isDue = sql<SqlBool>`keep_until <= ${now} and lease_until <= ${now}`;
    const some = this.#withoutGrant(now).where(isDue).orderBy("keep_until").limit(limit);
    // Asked again of the row itself, which PostgreSQL reads anew if a login has just changed it.
    return this.db.all(this.#delete().where("account", "in", some).where(isDue).returning(COLUMNS));
  }

  /** Puts back tokens that could not be revoked, unless a login has brought others. */
  async restoreTokens(account: string, sealed: string, keepUntil: number): Promise<void> {
    await this.db.all(
      this.db.build
        .insertInto(TABLE)
        .values({ company: this.owner, account, version: randomId("v"), sealed, lease_until: 0, keep_until: keepUntil })
        .onConflict((conflict) => conflict.doNothing()),
    );
  }

  /** Whether a later sweep will have work, unless a grant comes first. */
  async hasAnyWithoutGrant(now: number): Promise<boolean> {
    return !!(await this.db.first(this.#withoutGrant(now).limit(1)));
  }

  #withoutGrant(now: number) {
    return this.db.build
      .selectFrom(`${TABLE} as kept`)
      .select("kept.account")
      .where("kept.company", "=", this.owner)
      .where(({ not, exists, selectFrom }) =>
        not(
          exists(
            selectFrom("papaver_grants as grants")
              .select("grants.id")
              .where("grants.company", "=", this.owner)
              .whereRef("grants.account", "=", "kept.account")
              .where("grants.revoked_at", "is", null)
              .where("grants.expires_at", ">", now),
          ),
        ),
      );
  }

  #rows() {
    return this.db.build.selectFrom(TABLE).where("company", "=", this.owner);
  }

  #delete() {
    return this.db.build.deleteFrom(TABLE).where("company", "=", this.owner);
  }

  #update({ account, version }: SealedTokens) {
    return this.db.build
      .updateTable(TABLE)
      .where("company", "=", this.owner)
      .where("account", "=", account)
      .where("version", "=", version)
      .returning("account");
  }
}
