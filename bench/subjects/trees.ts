/* Writes whole B-trees into a closed SQLite file: https://sqlite.org/fileformat2.html, 1.3 to 1.6. */
import { closeSync, fstatSync, openSync, writeSync } from "node:fs";
import { type Cell, type Field, ROWID_KEY, recordCell } from "./cells.ts";

/** An empty table or index. Its fields must sort in the order of the rows' numbers. */
export interface Tree {
  rootPage: number;
  isKeyedByRowid: boolean;
  fields: Field[];
}

const PAGE_COUNT_OFFSET = 28;
/** SQLite keeps the page at this offset for locking. */
const LOCK_OFFSET = 2 ** 30;
const PAGES_IN_A_WRITE = 256;

/** Gives each tree the rows from 0 up to `count`. */
export function writeTrees(path: string, pageSize: number, trees: Tree[], count: number): void {
  const file = new PageFile(path, pageSize);
  for (const tree of trees) writeTree(file, tree, count);
  file.close();
}

function writeTree(file: PageFile, { rootPage, isKeyedByRowid, fields }: Tree, count: number): void {
  const record = recordCell(fields, isKeyedByRowid ? ROWID_KEY : undefined);
  const leaf = new Layout(file.pageSize, isKeyedByRowid ? 13 : 10, record);
  const interior = new Layout(file.pageSize, isKeyedByRowid ? 5 : 2, isKeyedByRowid ? ROWID_KEY : record);
  // In an index, the entry that divides two children is in neither of them.
  const gap = isKeyedByRowid ? 0 : 1;
  const reach = (depth: number): number => (leaf.capacity + gap) * (interior.capacity + 1) ** depth;

  function pageOf(from: number, to: number, depth: number): Buffer {
    if (depth === 0) return leaf.fill(to - from, (index) => from + index);
    const span = to - from + gap;
    const length = Math.ceil(span / reach(depth - 1));
    const start = (child: number): number => from + Math.floor((child * span) / length);
    const children = Array.from({ length }, (_, child) =>
      file.append(pageOf(start(child), start(child + 1) - gap, depth - 1)),
    );
    return interior.fill(length - 1, (child) => start(child + 1) - 1, children);
  }

  let depth = 0;
  while (reach(depth) < count + gap) depth++;
  file.replace(rootPage, pageOf(0, count, depth));
}

/** One page full of copies of a cell, in which only what varies is written again. */
class Layout {
  readonly capacity: number;
  readonly #page: Buffer;
  readonly #cell: Cell;
  /** The bytes of a child's page number, which an interior page has in its header and before each cell. */
  readonly #link: number;

  constructor(pageSize: number, type: number, cell: Cell) {
    if (cell.bytes.length > pageSize / 5) throw new Error("The seeder cannot store a row that may overflow its page.");
    this.#page = Buffer.alloc(pageSize);
    this.#page[0] = type;
    this.#cell = cell;
    this.#link = type < 10 ? 4 : 0;
    this.capacity = Math.floor((pageSize - 8 - this.#link) / (2 + this.#link + cell.bytes.length));
    for (let index = 0; index < this.capacity; index++) {
      this.#page.writeUInt16BE(this.#offsetOf(index), 8 + this.#link + 2 * index);
      cell.bytes.copy(this.#page, this.#offsetOf(index) + this.#link);
    }
  }

  /** The page is good until the next call. */
  fill(cells: number, rowOf: (index: number) => number, children?: number[]): Buffer {
    const page = this.#page;
    page.writeUInt16BE(cells, 3);
    page.writeUInt16BE(this.#offsetOf(cells - 1), 5);
    for (let index = 0; index < cells; index++) this.#cell.vary(page, this.#offsetOf(index) + this.#link, rowOf(index));
    children?.forEach((child, index) => void page.writeUInt32BE(child, index < cells ? this.#offsetOf(index) : 8));
    return page;
  }

  #offsetOf(index: number): number {
    return this.#page.length - (index + 1) * (this.#link + this.#cell.bytes.length);
  }
}

class PageFile {
  readonly pageSize: number;
  readonly #descriptor: number;
  readonly #pending: Buffer;
  #written: number;
  #size: number;

  constructor(path: string, pageSize: number) {
    this.pageSize = pageSize;
    this.#descriptor = openSync(path, "r+");
    this.#pending = Buffer.alloc(pageSize * PAGES_IN_A_WRITE);
    this.#size = this.#written = fstatSync(this.#descriptor).size;
  }

  /** Gives the page's number. */
  append(page: Buffer): number {
    this.#pending.set(page, this.#size - this.#written);
    this.#size += this.pageSize;
    if (this.#size - this.#written === this.#pending.length) this.#flush();
    return this.#size - this.pageSize === LOCK_OFFSET ? this.append(page) : this.#size / this.pageSize;
  }

  replace(number: number, page: Buffer): void {
    this.#write(page, (number - 1) * this.pageSize);
  }

  close(): void {
    this.#flush();
    const pages = Buffer.alloc(4);
    pages.writeUInt32BE(this.#size / this.pageSize);
    this.#write(pages, PAGE_COUNT_OFFSET);
    closeSync(this.#descriptor);
  }

  #flush(): void {
    this.#write(this.#pending.subarray(0, this.#size - this.#written), this.#written);
    this.#written = this.#size;
  }

  #write(bytes: Buffer, position: number): void {
    if (writeSync(this.#descriptor, bytes, { position }) < bytes.length) throw new Error("The disk is full.");
  }
}
