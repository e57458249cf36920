import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { LAYOUT as LAB } from "../../src/lab/tables.ts";
import type { Driver } from "../../src/storage/driver.ts";
import { type Layout, openTables } from "../../src/storage/migrate.ts";
import { LAYOUT as LIBRARY } from "../../src/storage/migrations.ts";

/** Each set of tables in each dialect, by the name of the file that pins it. */
export const SCHEMAS = {
  "library.sqlite.sql": [LIBRARY, "sqlite"],
  "library.postgres.sql": [LIBRARY, "postgres", "papaver"],
  "lab.sqlite.sql": [LAB, "sqlite"],
  "lab.postgres.sql": [LAB, "postgres", "papaver_lab"],
} satisfies Record<string, [Layout, Driver["dialect"], string?]>;

/** Oldest first. */
export const FORMATS = readdirSync(import.meta.dirname)
  .filter((name) => /^\d+$/.test(name))
  .map((name) => ({ number: Number(name), folder: join(import.meta.dirname, name) }))
  .sort((a, b) => a.number - b.number);

/** The SQL of a format, and how many migrations that is. The library and the lab each count their own. */
export function pinnedIn(folder: string, name: string) {
  const sql = readFileSync(join(folder, "schema", name), "utf8");
  return { sql, migrations: sql.match(/^insert into \S*_migrations" /gm)?.length ?? 0 };
}

/** All that an empty database is sent to bring it to schema `number`, a statement to a line. */
export async function sqlUpTo(number: number, layout: Layout, dialect: Driver["dialect"], schema?: string) {
  const lines: string[] = [];
  const driver: Driver = {
    dialect,
    async query({ sql }) {
      if (lines.length === 0 && sql.includes(layout.ledger)) throw new Error("no such table");
      return [];
    },
    async batch(statements) {
      for (const { sql, parameters } of statements) {
        lines.push(`${sql};${parameters.length > 0 ? ` -- ${JSON.stringify(parameters)}` : ""}\n`);
      }
      return statements.map(() => []);
    },
    close: async () => {},
  };
  await openTables(driver, { ...layout, migrations: layout.migrations.slice(0, number) }, schema).ready();
  return lines.join("");
}

export function tablesIn(sql: string) {
  return [...sql.matchAll(/^create table (?:if not exists )?\S*"(\w+)" /gm)].map(([, name]) => name as string);
}
