import pg from "pg";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { MINUTE } from "../../src/protocol/time.ts";
import { CompanyStore } from "../../src/storage/company/index.ts";
import { databaseOf } from "../../src/storage/database.ts";
import { postgres } from "../../src/storage/postgres.ts";
import type { Storage } from "../../src/storage/storage.ts";
import { describeWithPostgres, type Postgres, queryOnce, startPostgres } from "../support/postgres.ts";
import { useKey } from "./contract/migrations.ts";
import { NOW } from "./contract/subject.ts";

const unavailable = { code: "storage_unavailable" };
const count = (storage: Storage, keys = ["key"]) =>
  new CompanyStore(databaseOf(storage), "company").traffic.count(keys, NOW, MINUTE);

function open(...args: Parameters<typeof postgres>) {
  const storage = postgres(...args);
  onTestFinished(() => storage.close());
  return storage;
}

function poolFor(connectionString: string, options: pg.PoolConfig = {}) {
  const pool = new pg.Pool({ connectionString, ...options });
  onTestFinished(() => pool.end());
  return pool;
}

/** Begins a transaction on a connection of its own, and so keeps the locks that `sql` takes. */
async function hold(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`begin; ${sql}`);
  return client;
}

const WAITING = "from pg_stat_activity where wait_event_type = 'Lock' and datname = current_database()";

function someoneWaits(url: string) {
  return vi.waitUntil(async () => (await queryOnce(url, `select pid ${WAITING}`)).length > 0, {
    timeout: 20_000,
    interval: 10,
  });
}

test("a schema name that would need quoting is refused", () => {
  expect(() => postgres("postgres://unused", { schema: 'a"; drop' })).toThrow("schema must be");
});

test("a reserved schema name and a lone Client are refused", () => {
  expect(() => postgres("postgres://unused", { schema: "pg_shop" })).toThrow("reserves");
  expect(() => postgres(new pg.Client() as never)).toThrow("not a Client");
});

describeWithPostgres("postgres()", () => {
  let server: Postgres;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server?.stop());

  test("an outage is storage_unavailable, and service resumes by itself, also where the first use failed", async () => {
    const url = await server.createDatabase();
    const [used, unused] = [open(url), open(url)];
    await useKey(used);
    await server.interrupt();
    try {
      for (const storage of [used, unused]) {
        const message = expect.not.stringContaining(new URL(url).password);
        await expect(useKey(storage)).rejects.toMatchObject({ ...unavailable, message });
      }
    } finally {
      await server.resume();
    }
    expect([await useKey(used), await useKey(unused), await useKey(unused, "new")]).toEqual([false, false, true]);
  });

  test("a connection that dies in the middle of a batch undoes it, and ends no process", async () => {
    const url = await server.createDatabase();
    const storage = open(url);
    await count(storage);
    const rival = await hold(url, "lock papaver.papaver_counters");
    const db = databaseOf(storage);
    const insert = db.build.insertInto("papaver_replays").values({ company: "company", key: "key", expires_at: NOW });
    const failure = db.batch([insert, db.build.deleteFrom("papaver_counters")]).catch((error) => error);
    await someoneWaits(url);
    await queryOnce(url, `select pg_terminate_backend(pid) ${WAITING}`);
    expect(await failure).toMatchObject(unavailable);
    await rival.query("rollback");
    expect(await useKey(storage)).toBe(true);
  });

  test("a statement that is undone to break a deadlock runs again, once", async () => {
    const url = await server.createDatabase();
    const storage = open(poolFor(url, { options: "-c deadlock_timeout=500" }));
    await count(storage, ["a", "b"]);
    const lock = (key: string) => `select from papaver.papaver_counters where key = '${key}' for update`;
    const rival = await hold(url, lock("b"));
    const counted = count(storage, ["a", "b"]);
    await someoneWaits(url);
    // The count looks for a deadlock first, and is undone. On a machine so slow that it looks too early, the rival is.
    await rival.query(`set deadlock_timeout = '2s'; ${lock("a")}; commit`).catch(() => rival.query("rollback"));
    expect(await counted).toMatchObject([{ count: 2 }, { count: 2 }]);
  });

  test("the loser of a race gets no error where the default isolation is serializable", async () => {
    const url = await server.createDatabase();
    const storage = open(poolFor(url, { options: "-c default_transaction_isolation=serializable" }));
    await count(storage);
    const rival = await hold(url, "update papaver.papaver_counters set count = 5");
    const counted = count(storage);
    await someoneWaits(url);
    await rival.query("commit");
    expect(await counted).toMatchObject([{ count: 6 }]);
  });

  test("with the app's own pool it keeps to its schema, and leaves the pool as it was", async () => {
    const pool = poolFor(await server.createDatabase(), {
      max: 1,
      types: { getTypeParser: () => (text: string) => `<${text}>` },
    });
    await pool.query("create table papaver_counters (mine text)");
    const storage = postgres(pool, { schema: "order" });
    expect(await count(storage)).toEqual([{ key: "key", count: 1, expires_at: NOW + MINUTE }]);
    expect(await count(postgres(pool))).toMatchObject([{ count: 1 }]);
    await storage.close();
    const { rows } = await pool.query(
      "select count(*), current_setting('search_path') as path from pg_tables where schemaname = 'public'",
    );
    expect(rows).toEqual([{ count: "<1>", path: '<"$user", public>' }]);
  });

  test("a role needs no right to create what is already there", async () => {
    const url = await server.createDatabase();
    await queryOnce(url, "create role owner; create role writer; create schema papaver authorization owner");
    expect(await useKey(open(poolFor(url, { options: "-c role=owner" })))).toBe(true);
    await queryOnce(
      url,
      "grant usage on schema papaver to writer; grant select, insert, update, delete on all tables in schema papaver to writer",
    );
    expect(await useKey(open(poolFor(url, { options: "-c role=writer" })))).toBe(false);
  });

  test("storage that was closed opens no connection, even if it had never been used", async () => {
    const storage = postgres(await server.createDatabase());
    await storage.close();
    await expect(useKey(storage)).rejects.toMatchObject({ ...unavailable, message: expect.stringContaining("closed") });
  });
});
