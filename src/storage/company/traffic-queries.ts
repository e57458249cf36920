import { type Compilable, type RawBuilder, sql } from "kysely";
import type { Database } from "../database.ts";
import { escapeValue } from "../escapes.ts";

export interface Count {
  key: string;
  count: number;
  /** When the window ends and counting starts again. */
  expires_at: number;
}

/** What to add to each counter, and when a window that begins now would end. */
export interface Sum {
  company: string;
  amounts: string;
  now: number;
  endsAt: number;
}

/** Any number of rows as one parameter. They are in one order everywhere, so that two statements cannot deadlock. */
export function packNumbers(numbers: Map<string, number>): string {
  const members = [...numbers].map(([key, number]) => `${JSON.stringify(escapeValue(key))}:${number}`);
  return `{${members.sort().join()}}`;
}

/** The `key` and `value` of each member. Without a `where`, SQLite would read "on conflict" as part of a join. */
function fromPacked(db: Database, json: string, condition = sql`true`): RawBuilder<unknown> {
  return sql`from ${db.dialect === "postgres" ? sql`json_each_text(${json}::json)` : sql`json_each(${json})`} where ${condition}`;
}

export function insertReplays(
  db: Database,
  { company, expiries }: { company: string; expiries: string },
): Compilable<{ key: string }> {
  return db.build
    .insertInto("papaver_replays")
    .columns(["company", "key", "expires_at"])
    .expression(sql`select ${company}, key, cast(value as bigint) ${fromPacked(db, expiries)}`)
    .onConflict((conflict) => conflict.doNothing())
    .returning("key");
}

/** Adds only if none of the `uses` is a replay, of a recorded key or of another among them. For SQLite. */
export function addUnlessReplayed(db: Database, values: Sum & { expiries: string; uses: number }): Compilable<Count> {
  const recorded = sql`select 1 from papaver_replays where company = ${values.company} and key = listed.key`;
  const fresh = sql`select count(*) from json_each(${values.expiries}) as listed where not exists (${recorded})`;
  return addToCounters(db, values, sql`(${fresh}) = ${values.uses}`);
}

export function addToCounters(
  db: Database,
  { company, amounts, now, endsAt }: Sum,
  condition?: RawBuilder<unknown>,
): Compilable<Count> {
  const lapsed = sql`papaver_counters.expires_at <= ${now}`;
  return db.build
    .insertInto("papaver_counters")
    .columns(["company", "key", "count", "expires_at"])
    .expression(sql`select ${company}, key, cast(value as bigint), ${endsAt} ${fromPacked(db, amounts, condition)}`)
    .onConflict((conflict) =>
      conflict.columns(["company", "key"]).doUpdateSet({
        count: sql`case when ${lapsed} then excluded.count else papaver_counters.count + excluded.count end`,
        expires_at: sql`case when ${lapsed} then excluded.expires_at else papaver_counters.expires_at end`,
      }),
    )
    .returning(["key", "count", "expires_at"]);
}
