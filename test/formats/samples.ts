import { readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { databaseOf } from "../../src/storage/database.ts";
import type { Storage } from "../../src/storage/storage.ts";

/** What was held beside a sample. It sets the date, which the caller has faked, to just after the sample was made. */
export function sampleAt(folder: string, name: string) {
  const held = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
  vi.setSystemTime(held.madeAt + 50_000);
  onTestFinished(() => void vi.useRealTimers());
  return held;
}

export const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));

export async function rowsOf(storage: Storage, tables: string[]) {
  const db = databaseOf(storage);
  const read = async (table: string) => [table, await db.all(db.build.selectFrom(table as never).selectAll())];
  return Object.fromEntries(await Promise.all(tables.map(read)));
}
