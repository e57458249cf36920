import { type Compilable, type RawBuilder, sql } from "kysely";
import type { Database } from "../database.ts";
import { escapeValue } from "../escapes.ts";
import { Gathering } from "../gathering.ts";
import { Store } from "../store.ts";

export interface Count {
  key: string;
  count: number;
  /** When the window ends and counting starts again. */
  expires_at: number;
}

interface Use {
  key: string;
  expiresAt: number;
}

interface Addition {
  keys: string[];
  now: number;
  windowMs: number;
  amount: number;
}

/** A longer key may be too much for a PostgreSQL index, and must not fail the statement of other requests. */
const LONGEST_SHARED_KEY = 700;

/** Replay records and rate counters. */
export class TrafficStore extends Store {
  readonly #uses = new Gathering<Use, boolean>(this.db, (uses) => this.#useAll(uses));
  readonly #additions = new Gathering<Addition, Count[]>(this.db, (additions) => this.#addAll(additions));

  /** Of any number of callers with one key, one gets `true`, until the record has expired and been swept. */
  useOnce(key: string, expiresAt: number): Promise<boolean> {
    return this.#uses.add({ key, expiresAt });
  }

  /** Adds `amount` to each counter. A window begins with its first request. */
  async count(keys: readonly string[], now: number, windowMs: number, amount = 1): Promise<Count[]> {
    if (keys.length === 0) return [];
    const kind = `${windowMs} ${amount} ${keys.find((key) => key.length > LONGEST_SHARED_KEY)}`;
    return this.#additions.add({ keys: [...new Set(keys)], now, windowMs, amount }, kind);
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

  async #useAll(uses: Use[]): Promise<boolean[]> {
    // The first use of a key is the one that can win, so its expiry is the one to keep.
    const expiries = toJson(new Map(uses.toReversed().map(({ key, expiresAt }) => [key, expiresAt])));
    const rows = await this.db.all(this.db.bind(insertReplays, { company: this.owner, expiries }));
    const unused = new Set(rows.map(({ key }) => key));
    return uses.map(({ key }) => unused.delete(key));
  }

  /** Each counter is written once, and each caller gets the count that it would have had in its turn. */
  async #addAll(additions: Addition[]): Promise<Count[][]> {
    const owed = new Map<string, number>();
    for (const { keys, amount } of additions) for (const key of keys) owed.set(key, (owed.get(key) ?? 0) + amount);
    const { now, windowMs } = additions.at(-1) as Addition;
    const values = { company: this.owner, amounts: toJson(owed), now, endsAt: now + windowMs };
    const totals = new Map((await this.db.all(this.db.bind(addToCounters, values))).map((row) => [row.key, row]));
    return additions.map(({ keys, amount }) =>
      keys.map((key) => {
        const { count, expires_at } = totals.get(key) as Count;
        const later = (owed.get(key) ?? 0) - amount;
        owed.set(key, later);
        return { key, count: count - later, expires_at };
      }),
    );
  }
}

/** Any number of rows as one parameter. They are in one order everywhere, so that two statements cannot deadlock. */
function toJson(numbers: Map<string, number>): string {
  const members = [...numbers].map(([key, number]) => `${JSON.stringify(escapeValue(key))}:${number}`);
  return `{${members.sort().join()}}`;
}

/** The `key` and `value` of each member. Without a `where`, SQLite would read "on conflict" as part of a join. */
function fromJson(db: Database, json: string): RawBuilder<unknown> {
  return sql`from ${db.dialect === "postgres" ? sql`json_each_text(${json}::json)` : sql`json_each(${json})`} where true`;
}

function insertReplays(
  db: Database,
  { company, expiries }: { company: string; expiries: string },
): Compilable<{ key: string }> {
  return db.build
    .insertInto("papaver_replays")
    .columns(["company", "key", "expires_at"])
    .expression(sql`select ${company}, key, cast(value as bigint) ${fromJson(db, expiries)}`)
    .onConflict((conflict) => conflict.doNothing())
    .returning("key");
}

function addToCounters(
  db: Database,
  { company, amounts, now, endsAt }: { company: string; amounts: string; now: number; endsAt: number },
): Compilable<Count> {
  const lapsed = sql`papaver_counters.expires_at <= ${now}`;
  return db.build
    .insertInto("papaver_counters")
    .columns(["company", "key", "count", "expires_at"])
    .expression(sql`select ${company}, key, cast(value as bigint), ${endsAt} ${fromJson(db, amounts)}`)
    .onConflict((conflict) =>
      conflict.columns(["company", "key"]).doUpdateSet({
        count: sql`case when ${lapsed} then excluded.count else papaver_counters.count + excluded.count end`,
        expires_at: sql`case when ${lapsed} then excluded.expires_at else papaver_counters.expires_at end`,
      }),
    )
    .returning(["key", "count", "expires_at"]);
}
