import { describe, expect, test } from "vitest";
import { FORMATS, pinnedIn, SCHEMAS, sqlUpTo } from "./schemas.ts";

describe.each(Object.entries(SCHEMAS))("%s", (name, [layout, dialect, schema]) => {
  // Not a snapshot, which a flag would rewrite.
  test.each(FORMATS)("the migrations of format $number are as they were released", async ({ folder }) => {
    const pinned = pinnedIn(folder, name);
    const sql = await sqlUpTo(pinned.migrations, layout, dialect, schema);
    expect(sql.split("\n"), "Add a migration instead: see docs/reference/storage.md").toEqual(pinned.sql.split("\n"));
  });

  test("the newest migration has its samples", () => {
    expect(pinnedIn(FORMATS.at(-1).folder, name).migrations, "npm run formats").toBe(layout.migrations.length);
  });

  test("no name is longer than the 63 bytes at which PostgreSQL silently cuts it", async () => {
    const sql = await sqlUpTo(layout.migrations.length, layout, dialect, schema);
    expect(sql.match(/"\w{64,}"/g)).toBeNull();
  });
});
