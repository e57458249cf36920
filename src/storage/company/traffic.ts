import { sql } from "kysely";
import { MINUTE } from "../../protocol/time.ts";
import { Gathering } from "../gathering.ts";
import { Store } from "../store.ts";
import {
  addToCounters,
  addUnlessReplayed,
  type Count,
  insertReplays,
  packNumbers,
  type Sum,
} from "./traffic-queries.ts";

export interface Use {
  key: string;
  expiresAt: number;
}

interface Addition {
  keys: string[];
  now: number;
  windowMs: number;
  amount: number;
}

interface CountedUse extends Use {
  addition: Addition;
}

/** A longer key may be too much for a PostgreSQL index, and must not fail the statement of other requests. */
const LONGEST_SHARED_KEY = 700;

/** Replay records and rate counters. */
export class TrafficStore extends Store {
  readonly #uses = new Gathering<Use, boolean>(this.db, (uses) => this.#useAll(uses));
  readonly #additions = new Gathering<Addition, Count[]>(this.db, (additions) => this.#addAll(additions));
  readonly #countedUses = new Gathering<CountedUse, Count[] | undefined>(this.db, (uses) => this.#useAndAddAll(uses));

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

  /** {@link useOnce} and, only for the caller who wins, {@link count} by the minute. The others get `undefined`. */
  async useAndCount({ key, expiresAt }: Use, keys: readonly string[], now: number): Promise<Count[] | undefined> {
    // On PostgreSQL another replica could record the key between a batch's look for it and its insert.
    if (this.db.dialect === "postgres") {
      return (await this.useOnce(key, expiresAt)) ? this.count(keys, now, MINUTE) : undefined;
    }
    const addition = { keys: [...new Set(keys)], now, windowMs: MINUTE, amount: 1 };
    return this.#countedUses.add({ key, expiresAt, addition });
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
    const rows = await this.db.all(this.db.bind(insertReplays, { company: this.owner, expiries: expiriesOf(uses) }));
    return winnersAmong(uses, rows);
  }

  async #addAll(additions: Addition[]): Promise<Count[][]> {
    return shareOut(additions, await this.db.all(this.db.bind(addToCounters, this.#sumOf(additions))));
  }

  /**
   * Records and counts in one commit, which is sound only where writers take turns, as in SQLite. If any key is a
   * replay, that commit counts nothing, and the new ones are counted by another.
   */
  async #useAndAddAll(uses: CountedUse[]): Promise<(Count[] | undefined)[]> {
    const additions = uses.map(({ addition }) => addition);
    const values = { ...this.#sumOf(additions), expiries: expiriesOf(uses), uses: uses.length };
    const [totals, recorded] = await this.db.batch([
      this.db.bind(addUnlessReplayed, values),
      this.db.bind(insertReplays, values),
    ]);
    if (recorded.length === uses.length) return shareOut(additions, totals);
    const won = winnersAmong(uses, recorded);
    return Promise.all(
      additions.map(({ keys, now }, index) => (won[index] ? this.count(keys, now, MINUTE) : undefined)),
    );
  }

  #sumOf(additions: Addition[]): Sum {
    const owed = new Map<string, number>();
    for (const { keys, amount } of additions) for (const key of keys) owed.set(key, (owed.get(key) ?? 0) + amount);
    const { now, windowMs } = additions.at(-1) as Addition;
    return { company: this.owner, amounts: packNumbers(owed), now, endsAt: now + windowMs };
  }
}

/** The first use of a key is the one that can win, so its expiry is the one to keep. */
function expiriesOf(uses: Use[]): string {
  return packNumbers(new Map(uses.toReversed().map(({ key, expiresAt }) => [key, expiresAt])));
}

function winnersAmong(uses: Use[], recorded: { key: string }[]): boolean[] {
  const unused = new Set(recorded.map(({ key }) => key));
  return uses.map(({ key }) => unused.delete(key));
}

/** Each counter was written once, and each caller gets the count that it would have had in its turn. */
function shareOut(additions: Addition[], totals: Count[]): Count[][] {
  const left = new Map(totals.map((total) => [total.key, total]));
  const takeLast = (key: string, amount: number): Count => {
    const { count, expires_at } = left.get(key) as Count;
    left.set(key, { key, count: count - amount, expires_at });
    return { key, count, expires_at };
  };
  return additions
    .toReversed()
    .map(({ keys, amount }) => keys.map((key) => takeLast(key, amount)))
    .reverse();
}
