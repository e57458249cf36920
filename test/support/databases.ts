import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe } from "vitest";
import { d1 } from "../../src/storage/d1.ts";
import { postgres } from "../../src/storage/postgres.ts";
import { sqlite } from "../../src/storage/sqlite.ts";
import type { Storage } from "../../src/storage/storage.ts";
import { startD1 } from "./d1.ts";
import { describeWithPostgres, startPostgres } from "./postgres.ts";

/** Opens one more handle on a database, as another replica would. */
type Open = () => Storage;

/** Makes a new, empty database. */
export type CreateDatabase = () => Promise<Open>;

interface Server {
  create: CreateDatabase;
  stop(): Promise<void>;
}

/** Declares a suite once for each kind of database. What it opens is closed and removed afterwards. */
export function describeEachDatabase(suite: (create: CreateDatabase) => void) {
  describe("SQLite", () => suite(use(sqliteFiles)));
  describeWithPostgres("PostgreSQL", () => suite(use(postgresCluster)));
  describe("D1", () => suite(use(d1InMiniflare)));
}

function use(start: () => Promise<Server>): CreateDatabase {
  let server: Server;
  const opened: Storage[] = [];
  beforeAll(async () => {
    server = await start();
  });
  afterAll(async () => {
    await Promise.all(opened.map((storage) => storage.close()));
    await server?.stop();
  });
  return async () => {
    const open = await server.create();
    return () => {
      const storage = open();
      opened.push(storage);
      return storage;
    };
  };
}

async function sqliteFiles(): Promise<Server> {
  const folder = mkdtempSync(join(tmpdir(), "papaver-sqlite-"));
  return {
    async create() {
      const path = join(folder, `${crypto.randomUUID()}.db`);
      return () => sqlite(path);
    },
    stop: async () => rmSync(folder, { recursive: true }),
  };
}

async function postgresCluster(): Promise<Server> {
  const { createDatabase, stop } = await startPostgres();
  return {
    async create() {
      const url = await createDatabase();
      return () => postgres(url);
    },
    stop,
  };
}

async function d1InMiniflare(): Promise<Server> {
  const unused = Array.from({ length: 20 }, (_, index) => `DB${index}`);
  const { bindingOf, stop } = await startD1(unused);
  return {
    async create() {
      const name = unused.pop();
      if (!name) throw new Error("This suite needs more D1 databases than were declared.");
      return () => d1(bindingOf(name));
    },
    stop,
  };
}
