import type { Sql } from "../../storage/sql.ts";
import type { SiteOptions } from "../site.ts";
import type { Tables } from "../tables.ts";
import { newVisit, type Visit } from "./visit.ts";

export const IDLE_SECONDS = 24 * 60 * 60;
const MAX_VISITS = 2000;

/** Every visit, in the database, so that one goes on after a reload, a restart or a change of replica. */
export class Visits {
  readonly #db: Sql<Tables>;
  readonly #clock: () => number;
  readonly #queues = new Map<string, Promise<unknown>>();

  static async open({ database, clock }: SiteOptions): Promise<Visits> {
    return new Visits(await database.open(), clock);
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
    const query = this.#db.build.selectFrom("lab_visits").select("visit").where("visitor", "=", visitor);
    const row = await this.#db.first(query.where("used_at", ">", this.#idleSince()));
    return row ? JSON.parse(row.visit) : newVisit();
  }

  async #save(visitor: string, visit: Visit): Promise<void> {
    const values = { visit: JSON.stringify(visit), used_at: this.#clock() };
    const insert = this.#db.build.insertInto("lab_visits").values({ visitor, ...values });
    await this.#db.all(insert.onConflict((conflict) => conflict.column("visitor").doUpdateSet(values)));
  }

  async #makeRoom(): Promise<void> {
    const times = this.#db.build.selectFrom("lab_visits").select("used_at").orderBy("used_at", "desc");
    const surplus = await this.#db.first(times.limit(1).offset(MAX_VISITS - 1));
    const cutoff = Math.max(this.#idleSince(), surplus?.used_at ?? 0);
    await this.#db.all(this.#db.build.deleteFrom("lab_visits").where("used_at", "<=", cutoff));
  }

  #idleSince(): number {
    return this.#clock() - IDLE_SECONDS * 1000;
  }
}
