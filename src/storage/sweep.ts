import { type Expression, type SqlBool, sql } from "kysely";
import { SECOND, sleep } from "../protocol/time.ts";
import type { Database } from "./database.ts";
import type { Tables } from "./tables.ts";

const BATCH_SIZE = 1000;
/** Then the next table has its turn, and the rest waits for the next sweep. */
const TIME_PER_TABLE = 3 * SECOND;

/** The rows of one table that nobody can need again. */
export interface Expired {
  table: keyof Tables;
  /** The primary key, without the owner. */
  key: readonly string[];
  where: Expression<SqlBool>;
}

export interface Swept {
  deleted: number;
  /** Whether time ran out first. */
  hasMore: boolean;
}

export function before(column: string, time: number): Expression<SqlBool> {
  return sql`${sql.ref(column)} < ${time}`;
}

export function together(...parts: Swept[]): Swept {
  return {
    deleted: parts.reduce((sum, { deleted }) => sum + deleted, 0),
    hasMore: parts.some(({ hasMore }) => hasMore),
  };
}

/** Each batch is a statement of its own, so that no lock is held for long, nor across tables. */
export async function sweepTables(db: Database, owner: string, tables: readonly Expired[]): Promise<Swept> {
  const parts: Swept[] = [];
  for (const expired of tables) parts.push(await sweepTable(db, owner, expired));
  return together(...parts);
}

async function sweepTable(db: Database, owner: string, { table, key, where }: Expired): Promise<Swept> {
  const isOwn = sql<SqlBool>`${sql.ref(table.startsWith("papaver_agent_") ? "agent" : "company")} = ${owner}`;
  const some = db.build
    .selectFrom(table)
    .select(key.map((column) => sql.ref(column).as(column)))
    .where(isOwn)
    .where(where)
    .limit(BATCH_SIZE);
  const batch = db.build
    .deleteFrom(table)
    .where(isOwn)
    .where(sql<SqlBool>`(${sql.join(key.map((column) => sql.ref(column)))}) in ${some}`)
    // Asked again of the row itself, which PostgreSQL reads anew if a request has just renewed or claimed it. The
    // wrapping keeps a planner from walking the whole backlog by this condition's index.
    .where(sql<SqlBool>`coalesce(${where}, false)`)
    .returning(sql`1`.as("one"));

  const deadline = Date.now() + TIME_PER_TABLE;
  for (let deleted = 0; ; ) {
    const began = Date.now();
    const { length } = await db.all(batch);
    deleted += length;
    if (length < BATCH_SIZE || Date.now() >= deadline) return { deleted, hasMore: length === BATCH_SIZE };
    // SQLite blocks this process and locks out others, which get as long again.
    await sleep(Date.now() - began);
  }
}
