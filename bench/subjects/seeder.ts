/*
 * Fills a Company's SQLite file with likenesses of the rows in it. Through the protocol that would take an hour, and in
 * SQL a third of a quick run, so their pages are written directly.
 */
import { closeSync, fsyncSync, openSync } from "node:fs";
import { DatabaseSync, type SQLOutputValue } from "node:sqlite";
import { constant, type Field, integer, rowidOf } from "./cells.ts";
import { type Tree, writeTrees } from "./trees.ts";

export interface Seeding {
  database: string;
  /** Rows in each table afterwards. */
  stored: number;
}

type Row = Record<string, SQLOutputValue>;

/** What a signed-in read touches, and how many characters at the end of each key are random. */
const KEYS: Record<string, Record<string, number>> = {
  papaver_sessions: { user_id: 43, sid: 43, id: 22, account: 16 },
  papaver_grants: { id: 22, account: 16 },
  papaver_access_tokens: { hash: 43, grant_id: 22 },
};

/** Base64url, in the order that SQLite sorts it. */
const ALPHABET = Buffer.from("-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz");

export function seed({ database: path, stored }: Seeding): void {
  const { pageSize, tables } = change(path, (database) => ({
    pageSize: Number(database.prepare("pragma page_size").get()?.page_size),
    tables: Object.keys(KEYS).map((name) => ({ name, ...takeOut(database, name, stored) })),
  }));
  for (const { trees, rows } of tables) writeTrees(path, pageSize, trees, stored - rows.length);
  change(path, (database) => {
    for (const { name, rows } of tables) putBack(database, name, rows, stored - rows.length);
  });
  // Otherwise the system would be writing it out during the rounds.
  const file = openSync(path, "r+");
  fsyncSync(file);
  closeSync(file);
}

function change<Result>(path: string, work: (database: DatabaseSync) => Result): Result {
  const database = new DatabaseSync(path);
  database.exec("pragma journal_mode = memory; pragma synchronous = off; begin");
  const result = work(database);
  database.exec("commit");
  database.close();
  return result;
}

/** Empties a table. Gives its rows, and what it and its indexes are to hold in their place. */
function takeOut(database: DatabaseSync, table: string, stored: number): { rows: Row[]; trees: Tree[] } {
  const rows = database.prepare(`select * from ${table}`).all();
  const likeness = likenessOf(rows[0] ?? {}, KEYS[table] ?? {}, stored - rows.length);
  const objects = database.prepare("select name, rootpage from sqlite_schema where tbl_name = ?").all(table);
  const trees = objects.map(({ name, rootpage }) => {
    const indexed = database.prepare(`pragma index_xinfo(${name})`).all();
    // An index ends in the rowid, which has no name.
    const fields = indexed.map((column) => likeness[String(column.name)] ?? integer(4, rowidOf));
    const isKeyedByRowid = indexed.length === 0;
    return { rootPage: Number(rootpage), isKeyedByRowid, fields: isKeyedByRowid ? Object.values(likeness) : fields };
  });
  database.exec(`delete from ${table}`);
  return { rows, trees };
}

function likenessOf(model: Row, keys: Record<string, number>, count: number): Record<string, Field> {
  const end = Number(model.expires_at);
  // They end one after another, in the second half of the time that the real row has left.
  const step = (end - Date.now()) / 2 / count;
  function fieldOf(column: string, value: SQLOutputValue): Field {
    if (column === "expires_at") return integer(6, (n) => Math.floor(end - (count - n) * step));
    return keys[column] ? risingKey(String(value).slice(0, -keys[column]), keys[column], count) : constant(value);
  }
  return Object.fromEntries(Object.entries(model).map(([column, value]) => [column, fieldOf(column, value)]));
}

/** Its first four characters rise evenly through all that real keys can be, so those fall anywhere among them. */
function risingKey(prefix: string, length: number, count: number): Field {
  const [start, step] = [Buffer.byteLength(prefix), 64 ** 4 / count];
  return {
    ...constant(prefix + "0".repeat(length)),
    vary(page, at, n) {
      const place = Math.floor(n * step);
      for (let digit = 0; digit < 4; digit++) {
        page[at + start + digit] = ALPHABET[(place >> (18 - 6 * digit)) & 63] as number;
      }
    },
  };
}

/** Each real row comes after its share of the likenesses, so that no two are neighbours in the table either. */
function putBack(database: DatabaseSync, table: string, rows: Row[], likenesses: number): void {
  const columns = ["rowid", ...Object.keys(rows[0] ?? {})];
  const insert = database.prepare(`insert into ${table} (${columns}) values (${columns.map((name) => `:${name}`)})`);
  for (const [index, row] of rows.entries()) {
    insert.run({ ...row, rowid: rowidOf(Math.floor((index * likenesses) / rows.length)) + 1 });
  }
}
