import { closeSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import { LRUCache } from "lru-cache";
import { messageOf, PapaverError } from "../protocol/errors.ts";
import { requireRecentNode } from "../protocol/runtime.ts";
import type { Driver, Statement } from "./driver.ts";
import { GroupCommits } from "./sqlite-commits.ts";

const BUSY_TIMEOUT_MS = 5000;
const SQLITE_BUSY = 5;
/** The cache is in KiB. A long log lets a checkpoint copy a busy page once for many commits. */
const SETTINGS = `
  pragma synchronous = full;
  pragma cache_size = -65536;
  pragma temp_store = memory;
  pragma wal_autocheckpoint = 8000`;

type Run = (parameters: readonly unknown[]) => unknown[];

export function sqliteDriver(path: string): Driver {
  const database = open(path);
  const prepared = new LRUCache<string, Run>({ max: 200, memoMethod: (text) => prepare(database, text) });
  const run = ({ sql, parameters }: Statement): unknown[] => prepared.memo(sql)(parameters);
  const commits = new GroupCommits(database);

  return {
    dialect: "sqlite",
    query: async (statement) =>
      statement.sql.startsWith("select ") ? run(statement) : commits.add(() => run(statement)),
    batch: (statements) => commits.add(() => statements.map(run)),
    gather: (send) => commits.beforeNext(send),
    async close() {
      commits.flush();
      if (database.isOpen) database.close();
    },
  };
}

/** Node is slow to make rows as objects, and slow to read the ones it makes. */
function prepare(database: DatabaseSync, text: string): Run {
  const statement = database.prepare(text);
  statement.setReturnArrays(true);
  let names: string[] = [];
  const toRow = (values: unknown[]): unknown => {
    // Another process may have added a column.
    if (names.length !== values.length) names = statement.columns().map(({ name }) => name);
    const row: Record<string, unknown> = {};
    for (let index = 0; index < names.length; index++) row[names[index] as string] = values[index];
    return row;
  };
  const all = (parameters: readonly unknown[]): unknown[][] =>
    statement.all(...(parameters as SQLInputValue[])) as unknown as unknown[][];
  // Node 22 counts the columns before SQLite has noticed a new one, which would shift those that follow a "*".
  const mayShift = /^select .*\*,/s.test(text);
  return (parameters) => {
    const rows = all(parameters);
    const isShifted = mayShift && rows[0] && rows[0].length !== statement.columns().length;
    return (isShifted ? all(parameters) : rows).map(toRow);
  };
}

function open(path: string): DatabaseSync {
  requireRecentNode();
  // An import would fail on an old Node before that could say why.
  const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
  let database: DatabaseSync | undefined;
  try {
    // Made absolute, since SQLite would read a relative path that begins with "file:" as a URI.
    database = new DatabaseSync(path === ":memory:" ? path : createPrivately(resolve(path)), {
      timeout: BUSY_TIMEOUT_MS,
    });
    // A commit logs each page that it touched, mostly for one small row. This holds only for a new file.
    database.exec("pragma page_size = 2048");
    useWriteAheadLog(database);
    database.exec(SETTINGS);
    return database;
  } catch (cause) {
    database?.close();
    const message = `Could not open the SQLite database "${path}": ${messageOf(cause)}`;
    throw new PapaverError("storage_unavailable", message, { cause });
  }
}

/** Touches only a file that is new: closing a descriptor drops this process's locks on one that SQLite has open. */
function createPrivately(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) throw new Error("it is a folder. Name a file in it.");
  mkdirSync(dirname(path), { recursive: true });
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
  return path;
}

/** SQLite does not apply the busy timeout to this change, which processes that start together all attempt. */
function useWriteAheadLog(database: DatabaseSync): void {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      database.exec("pragma journal_mode = wal");
      return;
    } catch (error) {
      if (((error as { errcode?: number }).errcode ?? 0) % 256 !== SQLITE_BUSY || Date.now() > deadline) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
  }
}
