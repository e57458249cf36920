import { randomUUID } from "node:crypto";
import type { SelectQueryBuilder } from "kysely";
import { Refusal } from "papaver/company";
import { DAY } from "../../protocol/time.ts";
import type { Sql } from "../../storage/sql.ts";
import type { Tables } from "../tables.ts";
import { EMPTY_RECORD, type OperationRecord } from "./record.ts";

export const MAX_COPIES = 2000;
const MAX_STATE_BYTES = 256 * 1024;
/** Starts the revision of a copy that is still as it was seeded. */
const UNCHANGED = "seed-";
const MAX_ATTEMPTS = 100;

export interface Copy<State> {
  state: State;
  record: OperationRecord;
}

interface Source<State> {
  subdomain: string;
  seed(now: number): State;
  roll?(state: State, now: number): State;
}

type Row = Pick<Tables["lab_copies"], "revision" | "state" | "record">;

/** Each visitor's copy of one store's data: a row that is only ever replaced by compare-and-swap. */
export class Copies<State> {
  readonly #db: Sql<Tables>;
  readonly #source: Source<State>;
  readonly #clock: () => number;

  constructor(db: Sql<Tables>, source: Source<State>, clock: () => number) {
    this.#db = db;
    this.#source = source;
    this.#clock = clock;
  }

  /** Without an ID, a new copy that is not kept. */
  async read(id: string | undefined): Promise<State> {
    return id === undefined ? this.#seed(this.#clock()) : this.update(id, ({ state }) => state);
  }

  /** `work` alters the copy in place, and is run again if another write came first. If it throws, nothing is kept. */
  async update<Result>(id: string, work: (copy: Copy<State>, now: number) => Result): Promise<Result> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const now = this.#clock();
      const row = (await this.#use(id, now)) ?? (await this.#start(id, now));
      if (!row) continue;
      const stored: State = JSON.parse(row.state);
      const copy = { state: this.#source.roll?.(stored, now) ?? stored, record: JSON.parse(row.record) };
      const rolledBytes = Buffer.byteLength(JSON.stringify(copy.state));
      const result = work(copy, now);
      const next = { state: JSON.stringify(copy.state), record: JSON.stringify(copy.record) };
      if (next.state === row.state && next.record === row.record) return result;
      if (Buffer.byteLength(next.state) > Math.max(MAX_STATE_BYTES, rolledBytes)) {
        const message = "This copy of the store is full. It starts again after 24 hours without use.";
        throw new Refusal("copy_full", message, { status: 409 });
      }
      if (await this.#swap(id, row.revision, next)) return result;
    }
    throw new Refusal("busy", "Too many changes came at once, and this one was not made.", { status: 409 });
  }

  #seed(now: number): State {
    // Through JSON, so that no copy shares an object with the store's constants.
    const state: State = JSON.parse(JSON.stringify(this.#source.seed(now)));
    return this.#source.roll?.(state, now) ?? state;
  }

  #use(id: string, now: number): Promise<Row | undefined> {
    const touch = this.#db.build.updateTable("lab_copies").set({ used_at: now });
    return this.#db.first(
      touch
        .where((row) => row.and({ store: this.#source.subdomain, id }))
        .where("used_at", ">", now - DAY)
        .returning(["revision", "state", "record"]),
    );
  }

  /** Clears out idle copies, and the least recently used past the limit. Gives nothing if another request was first. */
  async #start(id: string, now: number): Promise<Row | undefined> {
    const { build } = this.#db;
    const store = this.#source.subdomain;
    // Unchanged copies are counted apart. A login costs nothing, and many of them must not push out anyone's changes.
    const surplus = (is: "like" | "not like", kept: number): SelectQueryBuilder<Tables, "lab_copies", { id: string }> =>
      build
        .selectFrom("lab_copies")
        .select("id")
        .where("store", "=", store)
        .where("revision", is, `${UNCHANGED}%`)
        .orderBy("used_at", "desc")
        .limit(MAX_COPIES)
        .offset(kept);
    await this.#db.all(
      build
        .deleteFrom("lab_copies")
        .where("store", "=", store)
        .where((row) =>
          row.or([
            row("used_at", "<=", now - DAY),
            row("id", "in", surplus("like", MAX_COPIES - 1)),
            row("id", "in", surplus("not like", MAX_COPIES)),
          ]),
        ),
    );
    const contents = { state: JSON.stringify(this.#seed(now)), record: JSON.stringify(EMPTY_RECORD) };
    return this.#db.first(
      build
        .insertInto("lab_copies")
        .values({ store, id, revision: UNCHANGED + randomUUID(), ...contents, used_at: now })
        .onConflict((conflict) => conflict.doNothing())
        .returning(["revision", "state", "record"]),
    );
  }

  /** A revision is random, since a count would repeat once a copy has started again. */
  #swap(id: string, revision: string, next: Omit<Row, "revision">): Promise<boolean> {
    const write = this.#db.build.updateTable("lab_copies").set({ ...next, revision: randomUUID() });
    return this.#db.changes(
      write.where((row) => row.and({ store: this.#source.subdomain, id, revision })).returning("id"),
    );
  }
}
