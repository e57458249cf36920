import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, onTestFinished, test } from "vitest";
import { Sql } from "../../src/storage/sql.ts";
import { sqliteDriver } from "../../src/storage/sqlite-driver.ts";

const statement = (sql: string, ...parameters: unknown[]) => ({ sql, parameters });
const insert = (...ids: number[]) => statement(`insert into items values ${ids.map(() => "(?)")} returning id`, ...ids);

/** A driver, and a connection of another process's kind, which does not wait for locks. */
function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "papaver-commits-"));
  const path = join(folder, "poppy.db");
  const driver = sqliteDriver(path);
  const other = new DatabaseSync(path);
  other.exec("create table items (id integer primary key)");
  onTestFinished(async () => {
    other.close();
    await driver.close();
    rmSync(folder, { recursive: true });
  });
  const stored = () =>
    other
      .prepare("select id from items")
      .all()
      .map(({ id }) => id);
  return { driver, other, stored, logSize: () => statSync(`${path}-wal`).size };
}

test("writes that arrive together log as much as one, and each is committed before its caller goes on", async () => {
  const { driver, stored, logSize } = setUp();
  const before = logSize();
  await driver.query(insert(0));
  const ofOne = logSize() - before;
  const write = async (id: number) => {
    expect(await driver.query(insert(id))).toEqual([{ id }]);
    expect(stored()).toContain(id);
  };
  await Promise.all([1, 2, 3, 4, 5].map(write));
  expect(logSize() - before).toBe(2 * ofOne);
});

test("a statement or batch that fails leaves nothing, and spoils no other", async () => {
  const { driver, stored } = setUp();
  const results = await Promise.allSettled([
    driver.query(insert(1)),
    driver.batch([insert(2), insert(1)]),
    driver.query(insert(3, 1)),
    driver.query(statement("insert or rollback into items values (1)")),
    driver.query(statement("insert into missing values (1)")),
    driver.batch([insert(2), insert(4)]),
  ]);
  expect(results.map(({ status }) => status === "fulfilled")).toEqual([true, false, false, false, false, true]);
  expect(stored()).toEqual([1, 2, 4]);
});

test("a commit that fails is told to every caller, and the next one works", async () => {
  const { driver, other, stored } = setUp();
  other.exec("create table parts (item integer references items deferrable initially deferred)");
  const results = await Promise.allSettled([
    driver.query(insert(1)),
    driver.query(statement("insert into parts values (9)")),
  ]);
  expect(results.map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  await driver.query(insert(2));
  expect(stored()).toEqual([2]);
});

test("a write that waits holds no lock, and no read sees it", async () => {
  const { driver, other } = setUp();
  const waiting = driver.query(insert(1));
  other.exec("insert into items values (2)");
  expect(await driver.query(statement("select id from items"))).toEqual([{ id: 2 }]);
  await waiting;
});

test("closing commits what waits", async () => {
  const { driver, stored } = setUp();
  await Promise.all([driver.query(insert(1)), driver.close()]);
  expect(stored()).toEqual([1]);
});

test("a statement reads right after another process has added a column", async () => {
  const { driver, other } = setUp();
  const all = statement("select *, 'x' as last from items");
  await driver.query(insert(1));
  await driver.query(all);
  other.exec("alter table items add column note text default 'new'");
  await driver.query(statement("select 1 from items"));
  expect(await driver.query(all)).toEqual([{ id: 1, note: "new", last: "x" }]);
});

test("a template is built once, takes any text or none, and cannot compute with its values", async () => {
  const db = new Sql<object>(setUp().driver);
  let builds = 0;
  const echo = ({ build }: typeof db, { text }: { text: string | undefined }) => {
    builds++;
    return build.selectNoFrom((it) => it.val(text).as("text"));
  };
  for (const text of ["a", "\0\ud800", undefined])
    expect(await db.first(db.bind(echo, { text }))).toEqual({ text: text ?? null });
  expect(builds).toBe(1);
  expect(() => db.bind((_, { n }: { n: number }) => echo(db, { text: `${n + 1}` }), { n: 1 })).toThrow(
    'compute with "n"',
  );
});
