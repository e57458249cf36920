import { expect, test } from "vitest";
import { CompanyStore } from "../../../src/storage/company/index.ts";
import { databaseOf } from "../../../src/storage/database.ts";
import { LAYOUT } from "../../../src/storage/migrations.ts";
import type { Sql } from "../../../src/storage/sql.ts";
import type { Storage } from "../../../src/storage/storage.ts";
import type { CreateDatabase } from "../../support/databases.ts";
import { NOW, winners } from "./subject.ts";

/** The first use of a handle, which brings the tables up to date. */
export const useKey = (storage: Storage, key = "key") =>
  new CompanyStore(databaseOf(storage), "company").traffic.useOnce(key, NOW);

const ledgerOf = (storage: Storage) => databaseOf(storage) as unknown as Sql<Record<string, { number: number }>>;

export function migrationContract(create: CreateDatabase) {
  test("eight replicas start together on an empty database, and a later one finds their data", async () => {
    const open = await create();
    expect(winners(await Promise.all(Array.from({ length: 8 }, () => useKey(open()))))).toHaveLength(1);
    expect(await useKey(open())).toBe(false);
    const db = ledgerOf(open());
    expect(await db.all(db.build.selectFrom(LAYOUT.ledger).selectAll())).toHaveLength(LAYOUT.migrations.length);
  });

  test("a newer schema is refused, each time", async () => {
    const open = await create();
    const db = ledgerOf(open());
    await db.all(db.build.insertInto(LAYOUT.ledger).values({ number: LAYOUT.migrations.length + 1 }));
    const older = open();
    for (const _ of [1, 2]) await expect(useKey(older)).rejects.toMatchObject({ code: "storage_too_new" });
  });

  test("a migration that fails half-way leaves nothing, and runs again at the next use", async () => {
    const open = await create();
    const db = ledgerOf(open());
    // The database is made to look new again, but for one table that stands in the first migration's way.
    const statements = LAYOUT.migrations.flatMap((migration) => migration(db.build.schema));
    const tables = statements.flatMap((each) => /^create table \S*"(\w+)" /.exec(each.compile().sql)?.[1] ?? []);
    const obstacle = "papaver_operations";
    const drop = (table: string) => db.build.schema.dropTable(table);
    await db.batch([LAYOUT.ledger, ...tables.filter((table) => table !== obstacle)].map(drop));

    const storage = open();
    await expect(useKey(storage)).rejects.toMatchObject({
      code: "storage_unavailable",
      message: expect.stringContaining(obstacle),
    });
    await db.all(drop(obstacle));
    expect(await useKey(storage)).toBe(true);
  });
}
