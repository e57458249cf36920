/* Fills a Company's SQLite file with likenesses of the rows in it. Through the protocol that would take an hour. */
import { closeSync, fsyncSync, openSync } from "node:fs";
import { DatabaseSync, type SQLOutputValue } from "node:sqlite";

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
const ALPHABET = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";

export function seed({ database: path, stored }: Seeding): void {
  const database = new DatabaseSync(path);
  database.exec("pragma journal_mode = off; pragma synchronous = off; pragma temp_store = memory; begin");
  makeKeys(database, stored);
  for (const [table, keys] of Object.entries(KEYS)) fill(database, table, keys, stored);
  database.exec("commit");
  database.close();
  // Otherwise the system would be writing it out during the rounds.
  const file = openSync(path, "r+");
  fsyncSync(file);
  closeSync(file);
}

/** Keys that rise evenly through all that real ones can be. In order they insert fast, and real ones fall anywhere. */
function makeKeys(database: DatabaseSync, count: number): void {
  const place = `(n * ${64 ** 4} / ${count})`;
  const digits = [18, 12, 6, 0].map((shift) => `substr('${ALPHABET}', (${place} >> ${shift} & 63) + 1, 1)`);
  database.exec(`
    create temp table keys (n integer primary key, key text);
    with recursive numbers (n) as (select 0 union all select n + 1 from numbers limit ${count})
    insert into keys select n, ${digits.join(" || ")} || hex(randomblob(20)) from numbers`);
}

/** Each real row is put back after its share of the likenesses, so that no two are neighbours in the file either. */
function fill(database: DatabaseSync, table: string, keys: Record<string, number>, count: number): void {
  const rows = database.prepare(`select * from ${table}`).all();
  const model = likenessOf(rows[0] ?? {}, keys);
  const columns = Object.keys(model);
  // They end one after another, in the second half of the time that the real row has left.
  const step = (Number(model.expires_at) - Date.now()) / 2 / count;
  const values = columns.map((column) => {
    if (column === "expires_at") return `cast(:expires_at - (${count} - n) * ${step} as integer)`;
    return keys[column] ? `:${column} || substr(key, 1, ${keys[column]})` : `:${column}`;
  });
  const into = `insert or fail into ${table} (${columns})`;
  const insertLikenesses = database.prepare(`${into} select ${values} from keys where n > :after and n < :before`);
  const insertReal = database.prepare(`${into} values (${columns.map((column) => `:${column}`)})`);
  const placeOf = (index: number): number => Math.round((index * count) / rows.length);

  database.exec(`delete from ${table}`);
  for (const [index, row] of rows.entries()) {
    insertLikenesses.run({ ...model, after: placeOf(index), before: placeOf(index + 1) });
    insertReal.run(row);
  }
}

/** The row, with only the prefixes of its keys. */
function likenessOf(row: Row, keys: Record<string, number>): Row {
  const prefixes = Object.entries(keys).map(([column, length]) => [column, String(row[column]).slice(0, -length)]);
  return { ...row, ...Object.fromEntries(prefixes) };
}
