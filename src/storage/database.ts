import {
  type Compilable,
  type Expression,
  type InsertQueryBuilder,
  type InsertResult,
  type SqlBool,
  sql,
} from "kysely";
import { misconfigured } from "../protocol/errors.ts";
import { requireRecentNode } from "../protocol/runtime.ts";
import type { Driver } from "./driver.ts";
import { openTables } from "./migrate.ts";
import { LAYOUT } from "./migrations.ts";
import type { Sql } from "./sql.ts";
import type { Storage } from "./storage.ts";
import type { Tables } from "./tables.ts";

export type Database = Sql<Tables>;

/** A registered symbol, because a bundler may give an app two copies of this module. */
const DATABASE = Symbol.for("papaver.database");

export function createStorage(driver: Driver, schema?: string): Storage {
  requireRecentNode();
  const storage: Storage = { [Symbol.toStringTag]: "PapaverStorage", close: () => driver.close() };
  return Object.defineProperty(storage, DATABASE, { value: openTables(driver, LAYOUT, schema) });
}

export function databaseOf(storage: Storage): Database {
  const database: Database | undefined = Object(storage)[DATABASE];
  if (!database) throw misconfigured('storage must come from sqlite(), postgres() or d1(), as in sqlite("poppy.db").');
  return database;
}

/** An insert that happens only if `condition` holds: how a batch's later statements require its nonce. */
export function insertIf<Name extends keyof Tables>(
  db: Database,
  table: Name,
  row: Tables[Name],
  condition: Expression<SqlBool>,
): InsertQueryBuilder<Tables, Name, InsertResult> {
  return db.build
    .insertInto(table)
    .columns(Object.keys(row) as (keyof Tables[Name] & string)[])
    .expression(sql`select ${sql.join(Object.values(row))} where ${condition}`);
}

/** Keeps a parameter well below D1's limit on the size of a string. */
const IDS_AT_ONCE = 5000;

/**
 * The rows whose `id` is one of any number. They travel as one parameter, since D1 takes only a hundred. Compare times
 * afterwards: in the query, SQLite would prefer their index to the key, and read all of the Company's rows.
 */
export async function selectAmong<Row>(
  db: Database,
  ids: readonly string[],
  query: (isListed: Expression<SqlBool>) => Compilable<Row>,
): Promise<Row[]> {
  const rows: Row[] = [];
  for (let from = 0; from < ids.length; from += IDS_AT_ONCE) {
    const list = JSON.stringify(ids.slice(from, from + IDS_AT_ONCE));
    const listed = db.dialect === "postgres" ? sql`json_array_elements_text(${list}::json)` : sql`json_each(${list})`;
    rows.push(...(await db.all(query(sql`id in (select value from ${listed})`))));
  }
  return rows;
}
