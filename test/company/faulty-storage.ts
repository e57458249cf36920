import { onTestFinished } from "vitest";
import { createStorage } from "../../src/storage/database.ts";
import type { Statement } from "../../src/storage/driver.ts";
import { sqliteDriver } from "../../src/storage/sqlite-driver.ts";

/** SQLite in memory, whose statements fail while they match `failing`, and whose rows can be looked at. */
export function faultyStorage() {
  const driver = sqliteDriver(":memory:");
  const check = (statements: readonly Statement[]) => {
    if (statements.some(({ sql }) => control.failing?.test(sql))) throw new Error("disk full");
  };
  const control = {
    failing: undefined as RegExp | undefined,
    storage: createStorage({
      ...driver,
      async query(statement) {
        check([statement]);
        return driver.query(statement);
      },
      async batch(statements) {
        check(statements);
        return driver.batch(statements);
      },
    }),
    /** The rows of each table that has any, apart from the records of migrations and Companies. */
    async dump() {
      const read = (sql: string) => driver.query({ sql, parameters: [] });
      const tables = (await read("select name from sqlite_master where type = 'table'")) as { name: string }[];
      const dumps = await Promise.all(
        tables.map(async ({ name }) => [name, await read(`select * from ${name}`)] as const),
      );
      return Object.fromEntries(dumps.filter(([name, rows]) => rows.length > 0 && !/migration|companies/.test(name)));
    },
  };
  onTestFinished(() => driver.close());
  return control;
}
