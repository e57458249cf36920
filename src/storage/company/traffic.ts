import { sql } from "kysely";
import { Store } from "../store.ts";

export interface Count {
  key: string;
  count: number;
  /** When the window ends and counting starts again. */
  expires_at: number;
}

/** Replay records and rate counters. */
export class TrafficStore extends Store {
  /** Of any number of callers with one key, one gets `true`, until the record has expired and been swept. */
  useOnce(key: string, expiresAt: number): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .insertInto("papaver_replays")
        .values({ company: this.owner, key, expires_at: expiresAt })
        .onConflict((conflict) => conflict.doNothing())
        .returning("key"),
    );
  }

  /** Adds `amount` to each counter. A window begins with its first request. */
  async count(keys: readonly string[], now: number, windowMs: number, amount = 1): Promise<Count[]> {
    if (keys.length === 0) return [];
    // In one order everywhere, so that two counts cannot deadlock. PostgreSQL refuses to meet a row twice.
    const ordered = [...new Set(keys)].sort();
    const lapsed = sql`papaver_counters.expires_at <= ${now}`;
    return this.db.all(
      this.db.build
        .insertInto("papaver_counters")
        .values(ordered.map((key) => ({ company: this.owner, key, count: amount, expires_at: now + windowMs })))
        .onConflict((conflict) =>
          conflict.columns(["company", "key"]).doUpdateSet({
            count: sql`case when ${lapsed} then excluded.count else papaver_counters.count + excluded.count end`,
            expires_at: sql`case when ${lapsed} then excluded.expires_at else papaver_counters.expires_at end`,
          }),
        )
        .returning(["key", "count", "expires_at"]),
    );
  }

  /** Takes one count back, unless its window has been replaced. */
  async uncount({ key, expires_at }: Count): Promise<void> {
    await this.db.all(
      this.db.build
        .updateTable("papaver_counters")
        .set({ count: sql`papaver_counters.count - 1` })
        .where("company", "=", this.owner)
        .where("key", "=", key)
        .where("expires_at", "=", expires_at),
    );
  }
}
