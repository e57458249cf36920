import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FORMATS } from "./samples.ts";
import { SCHEMAS, sqlUpTo } from "./schemas.ts";

describe.each(Object.entries(SCHEMAS))("%s", (name, [layout, dialect, schema]) => {
  const pinned = (folder: string) => readFileSync(join(folder, "schema", name), "utf8");

  // Not a snapshot, which a flag would rewrite.
  test.each(FORMATS)("the migrations up to $number are as they were released", async ({ number, folder }) => {
    const sql = await sqlUpTo(number, layout, dialect, schema);
    expect(sql.split("\n"), "Add a migration instead: see docs/storage.md").toEqual(pinned(folder).split("\n"));
  });

  test("the newest migration has its samples", () => {
    expect(Math.max(...FORMATS.map(({ number }) => number))).toBeGreaterThanOrEqual(layout.migrations.length);
  });

  test("no name is longer than the 63 bytes at which PostgreSQL silently cuts it", async () => {
    const sql = await sqlUpTo(layout.migrations.length, layout, dialect, schema);
    expect(sql.match(/"\w{64,}"/g)).toBeNull();
  });
});
