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
