import { randomBytes } from "node:crypto";
import type { Sql } from "../../../storage/sql.ts";
import type { SiteOptions } from "../../site.ts";
import type { Tables } from "../../tables.ts";
import type { Application, PublicKey } from "./application.ts";

export const MAX_IDENTITIES = 500;

/** All of it is public. */
export interface Identity extends Omit<Application, "jwks"> {
  keys: PublicKey[];
}

/** The hosted identities. When there are too many, the one that has gone unread the longest makes room. */
export class Identities {
  readonly #db: Sql<Tables>;
  readonly #clock: () => number;

  static async open({ database, clock }: Pick<SiteOptions, "database" | "clock">): Promise<Identities> {
    return new Identities(await database.open(), clock);
  }

  private constructor(db: Sql<Tables>, clock: () => number) {
    this.#db = db;
    this.#clock = clock;
  }

  /** Gives its ID. */
  async add(identity: Identity): Promise<string> {
    const { build } = this.#db;
    const id = randomBytes(8).toString("hex");
    const kept = build.selectFrom("lab_identities").select("id").orderBy("used_at", "desc");
    await this.#db.batch([
      build.deleteFrom("lab_identities").where("id", "not in", kept.limit(MAX_IDENTITIES - 1)),
      build.insertInto("lab_identities").values({ id, identity: JSON.stringify(identity), used_at: this.#clock() }),
    ]);
    return id;
  }

  async read(id: string): Promise<Identity | undefined> {
    const touch = this.#db.build.updateTable("lab_identities").set({ used_at: this.#clock() });
    const row = await this.#db.first(touch.where("id", "=", id).returning("identity"));
    return row && JSON.parse(row.identity);
  }
}
