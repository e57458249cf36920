/* Rows and index entries as SQLite stores them: https://sqlite.org/fileformat2.html, 1.6 and 2.1. */

/** A value whose bytes have the same length in every row. */
export interface Field {
  serialType: number;
  bytes: Buffer;
  /** Turns a copy of `bytes`, which begins at `at`, into the value for row `n`. */
  vary?(page: Buffer, at: number, n: number): void;
}

export interface Cell {
  bytes: Buffer;
  vary(page: Buffer, at: number, n: number): void;
}

export function constant(value: unknown): Field {
  if (value === null) return { serialType: 0, bytes: Buffer.alloc(0) };
  if (typeof value === "string") return { serialType: 13 + 2 * Buffer.byteLength(value), bytes: Buffer.from(value) };
  if (typeof value !== "number" || !Number.isInteger(value)) throw new Error(`The seeder cannot store ${value}.`);
  if (value === 0 || value === 1) return { serialType: 8 + value, bytes: Buffer.alloc(0) };
  const bytes = Buffer.alloc(6);
  bytes.writeIntBE(value, 0, 6);
  return { serialType: 5, bytes };
}

export function integer(size: 4 | 6, valueFor: (n: number) => number): Field {
  const vary: Cell["vary"] = (page, at, n) => void page.writeIntBE(valueFor(n), at, size);
  return { serialType: size === 4 ? 4 : 5, bytes: Buffer.alloc(size), vary };
}

/** Even, to leave room between rows, and high enough that each is a varint of four bytes. */
export function rowidOf(n: number): number {
  return 2 ** 21 + 2 * n;
}

/** A rowid as the key of a table's tree. */
export const ROWID_KEY: Cell = {
  bytes: Buffer.alloc(4),
  vary(page, at, n) {
    const rowid = rowidOf(n);
    for (let index = 0; index < 4; index++) {
      page[at + index] = ((rowid >> (21 - 7 * index)) & 127) | (index < 3 ? 128 : 0);
    }
  },
};

/** A table's leaf has `key` between the record's size and the record. */
export function recordCell(fields: Field[], key?: Cell): Cell {
  const types = fields.flatMap(({ serialType }) => varint(serialType));
  const header = Buffer.from([types.length + 1, ...types]);
  const size = fields.reduce((sum, { bytes }) => sum + bytes.length, header.length);
  return joined([{ bytes: Buffer.from(varint(size)) }, ...(key ? [key] : []), { bytes: header }, ...fields]);
}

function joined(parts: Pick<Field, "bytes" | "vary">[]): Cell {
  const varying: { offset: number; vary: Cell["vary"] }[] = [];
  let offset = 0;
  for (const { bytes, vary } of parts) {
    if (vary) varying.push({ offset, vary });
    offset += bytes.length;
  }
  return {
    bytes: Buffer.concat(parts.map(({ bytes }) => bytes)),
    vary(page, at, n) {
      for (const part of varying) part.vary(page, at + part.offset, n);
    },
  };
}

/** Of up to 14 bits. */
function varint(value: number): number[] {
  return value < 128 ? [value] : [128 | (value >> 7), value & 127];
}
