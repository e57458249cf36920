import { type Compilable, CompiledQuery } from "kysely";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { databaseOf } from "../../../src/storage/database.ts";
import { Sql } from "../../../src/storage/sql.ts";
import { sqlite } from "../../../src/storage/sqlite.ts";

/** The files and methods that mean to read many of an owner's rows. */
const BROAD = {
  sweeps: ["sweep.ts", "company/deployment.ts", "takeUnneeded", "hasAnyWithoutGrant"],
  workThatIsDue: ["listOverdue", "listFamilies", "claimRetired"],
  admin: ["company/erasure.ts", "listSealed", "listReports", "unblock"],
  fewOrCappedRows: ["listKeys", "removeKeysBefore", "listBlocks", "keepReport"],
  firstOfOneClient: ["hasGrant"],
};

/** A search is narrow if it fixes a column besides the owner. One Agent may hold most of a Company's rows. */
function isBroad(step: string) {
  if (!/^(SCAN|SEARCH) /.test(step) || /CONSTANT ROW|VIRTUAL TABLE/.test(step)) return false;
  return /^SCAN|AUTOMATIC|ANY\(/.test(step) || !/\b(?!company=|agent=|client_id=)\w+=\?/.test(step);
}

/** The innermost frame that is not plumbing, as "file method". */
function caller() {
  const frames = String(new Error().stack).replaceAll("\\", "/").split("\n").slice(1);
  const frame = frames.find((line) => !/\/(plans|sql|database)\.ts:/.test(line)) ?? "";
  const file = /\/src\/storage\/([\w/-]+\.ts):/.exec(frame)?.[1];
  return file && `${file} ${/([\w#]+) \(/.exec(frame)?.[1]}`;
}

/** Notes what the stores send to SQLite in the tests before it, so it must be the last of its file. */
export function planContract() {
  const sent = new Map<string, Set<string>>();
  const { all, batch } = Sql.prototype;
  function note({ dialect }: Sql<unknown>, queries: readonly Compilable[]) {
    const from = dialect === "sqlite" && caller();
    if (from) for (const query of queries) sent.set(from, (sent.get(from) ?? new Set()).add(query.compile().sql));
  }
  beforeAll(() => {
    Sql.prototype.all = function (query) {
      note(this, [query]);
      return all.call(this, query);
    };
    Sql.prototype.batch = function (queries) {
      note(this, queries);
      return batch.call(this, queries);
    };
  });
  afterAll(() => void Object.assign(Sql.prototype, { all, batch }));

  test("on SQLite, no statement of a request reads all of an owner's rows, or all in a range of time", async () => {
    const storage = sqlite(":memory:");
    onTestFinished(() => storage.close());
    const db = databaseOf(storage);
    const exceptions = Object.values(BROAD).flat();
    const broad = new Set();
    expect([...sent.keys()]).toContain("company/session-tokens.ts findToken");
    for (const [from, statements] of [...sent]) {
      if (from.startsWith("migrate.ts") || from.split(" ").some((part) => exceptions.includes(part))) continue;
      for (const text of statements) {
        const plan = await db.all({ compile: () => CompiledQuery.raw(`explain query plan ${text}`) });
        for (const { detail } of plan) if (isBroad(detail)) broad.add(`${from}: ${detail}`);
      }
    }
    expect([...broad]).toEqual([]);
  });
}
