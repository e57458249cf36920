import { statSync } from "node:fs";
import { resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Storage } from "papaver/company";
import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import { messageOf, misconfigured, PapaverError } from "../../protocol/errors.ts";
import { describeDatabase, openPool } from "../../storage/location.ts";

const TABLE = "papaver_companies";

/** Storage makes whatever is missing, so a mistyped location is caught before it is opened as that. */
export async function openExisting(
  location: string,
  schema: string | undefined,
): Promise<{ storage: Storage; close(): Promise<void> }> {
  const pool = openPool(location);
  if (!pool) {
    if (schema) throw misconfigured("--schema is only for PostgreSQL.");
    const path = resolve(location);
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw misconfigured(`There is no database at ${path}.`);
    await checkTables(path, async () => fileHasTables(path));
    const storage = sqlite(path);
    return { storage, close: () => storage.close() };
  }
  try {
    const name = schema ?? "papaver";
    const query = "select 1 from pg_tables where schemaname = $1 and tablename = $2";
    await checkTables(`${describeDatabase(location)} (schema ${name})`, async () => {
      const client = await pool.connect();
      const { rows } = await client.query({ text: query, values: [name, TABLE] }).finally(() => client.release());
      return rows.length > 0;
    });
    const storage = postgres(pool, { schema: name });
    return { storage, close: () => storage.close().then(() => pool.end()) };
  } catch (error) {
    await pool.end();
    throw error;
  }
}

async function checkTables(where: string, look: () => Promise<boolean>): Promise<void> {
  const hasTables = await look().catch((cause: unknown) => {
    const reason = messageOf(cause instanceof AggregateError ? cause.errors[0] : cause);
    throw new PapaverError("storage_unavailable", `Could not read ${where}: ${reason}`, { cause });
  });
  if (!hasTables) throw misconfigured(`${where} has no tables of Papaver's.`);
}

function fileHasTables(path: string): boolean {
  const database = new DatabaseSync(path, { readOnly: true, timeout: 5000 });
  try {
    return !!database.prepare("select 1 from sqlite_master where name = ?").get(TABLE);
  } finally {
    database.close();
  }
}
