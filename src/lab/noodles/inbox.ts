import type { Layout } from "../../storage/migrate.ts";
import type { Sql } from "../../storage/sql.ts";
import type { SiteOptions } from "../site.ts";

const KEEP = 10 * 60 * 1000;
const MAX_SHOWN = 20;

/** An email with a one-time code. `agent` is the domain of the Agent that is signing in. */
export interface Message {
  email: string;
  code: string;
  agent: string;
}

interface Tables {
  noodles_inbox: Message & { sent_at: number };
}

const LAYOUT: Layout = {
  ledger: "noodles_inbox_migrations",
  migrations: [
    (schema) => [
      schema
        .createTable("noodles_inbox")
        .addColumn("email", "text", (column) => column.notNull())
        .addColumn("code", "text", (column) => column.notNull())
        .addColumn("agent", "text", (column) => column.notNull())
        .addColumn("sent_at", "bigint", (column) => column.notNull()),
      schema.createIndex("noodles_inbox_by_time").on("noodles_inbox").column("sent_at"),
    ],
  ],
};

/** Stands in for the customers' email, and anyone may read it. A real Company sends a code, and keeps no copy. */
export class Inbox {
  readonly #db: Sql<Tables>;
  readonly #clock: () => number;

  static async open({ database, clock }: SiteOptions): Promise<Inbox> {
    return new Inbox(await database.open<Tables>(LAYOUT), clock);
  }

  private constructor(db: Sql<Tables>, clock: () => number) {
    this.#db = db;
    this.#clock = clock;
  }

  async deliver(message: Message): Promise<void> {
    const now = this.#clock();
    await this.#db.all(this.#db.build.deleteFrom("noodles_inbox").where("sent_at", "<=", now - KEEP));
    await this.#db.all(this.#db.build.insertInto("noodles_inbox").values({ ...message, sent_at: now }));
  }

  /** Newest first. */
  latest(): Promise<Message[]> {
    const messages = this.#db.build.selectFrom("noodles_inbox").select(["email", "code", "agent"]);
    return this.#db.all(
      messages
        .where("sent_at", ">", this.#clock() - KEEP)
        .orderBy("sent_at", "desc")
        .limit(MAX_SHOWN),
    );
  }
}
