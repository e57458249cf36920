import type { Layout } from "../../storage/migrate.ts";
import type { Sql } from "../../storage/sql.ts";
import type { SiteOptions } from "../site.ts";
import { newVisit, type Visit } from "./visit.ts";

export const IDLE_SECONDS = 24 * 60 * 60;
const MAX_VISITS = 2000;

interface Tables {
  playground_visits: { visitor: string; visit: string; touched_at: number };
}

const LAYOUT: Layout = {
  ledger: "playground_migrations",
  migrations: [
    (schema) => [
      schema
        .createTable("playground_visits")
        .addColumn("visitor", "text", (column) => column.primaryKey())
        .addColumn("visit", "text", (column) => column.notNull())
        .addColumn("touched_at", "bigint", (column) => column.notNull()),
      schema.createIndex("playground_visits_by_time").on("playground_visits").column("touched_at"),
    ],
  ],
};

/** Every visit, in the database, so that one goes on after a reload, a restart or a change of replica. */
export class Visits {
  readonly #db: Sql<Tables>;
  readonly #clock: () => number;
  readonly #queues = new Map<string, Promise<unknown>>();

  static async open({ database, clock }: SiteOptions): Promise<Visits> {
    return new Visits(await database.open<Tables>(LAYOUT), clock);
  }

  private constructor(db: Sql<Tables>, clock: () => number) {
    this.#db = db;
    this.#clock = clock;
  }

  /** Waits for work in progress, so that a page that is reloaded meanwhile shows how it ended. */
  read(visitor: string): Promise<Visit> {
    return this.#inTurn(visitor, () => this.#load(visitor));
  }

  /** Runs `work` on a visit and saves it. */
  change<Result>(visitor: string, work: (visit: Visit) => Promise<Result>): Promise<Result> {
    return this.#inTurn(visitor, async () => {
      const visit = await this.#load(visitor);
      if (visit.lastId === 0) await this.#makeRoom();
      try {
        return await work(visit);
      } finally {
        await this.#save(visitor, visit);
      }
    });
  }

  /** Resolves once the work in progress has ended. */
  async idle(): Promise<void> {
    await Promise.allSettled(this.#queues.values());
  }

  /** This only keeps the transcript tidy. That an approval acts once is the protocol's promise, not this queue's. */
  async #inTurn<Result>(visitor: string, work: () => Promise<Result>): Promise<Result> {
    const turn = Promise.resolve(this.#queues.get(visitor)).then(work, work);
    this.#queues.set(visitor, turn);
    try {
      return await turn;
    } finally {
      if (this.#queues.get(visitor) === turn) this.#queues.delete(visitor);
    }
  }

  async #load(visitor: string): Promise<Visit> {
    const query = this.#db.build.selectFrom("playground_visits").select("visit").where("visitor", "=", visitor);
    const row = await this.#db.first(query.where("touched_at", ">", this.#idleSince()));
    return row ? JSON.parse(row.visit) : newVisit();
  }

  async #save(visitor: string, visit: Visit): Promise<void> {
    const values = { visit: JSON.stringify(visit), touched_at: this.#clock() };
    const insert = this.#db.build.insertInto("playground_visits").values({ visitor, ...values });
    await this.#db.all(insert.onConflict((conflict) => conflict.column("visitor").doUpdateSet(values)));
  }

  async #makeRoom(): Promise<void> {
    const times = this.#db.build.selectFrom("playground_visits").select("touched_at").orderBy("touched_at", "desc");
    const surplus = await this.#db.first(times.limit(1).offset(MAX_VISITS - 1));
    const cutoff = Math.max(this.#idleSince(), surplus?.touched_at ?? 0);
    await this.#db.all(this.#db.build.deleteFrom("playground_visits").where("touched_at", "<=", cutoff));
  }

  #idleSince(): number {
    return this.#clock() - IDLE_SECONDS * 1000;
  }
}
