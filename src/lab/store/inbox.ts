import { randomId } from "../../protocol/ids.ts";
import { MINUTE } from "../../protocol/time.ts";
import type { Sql } from "../../storage/sql.ts";
import type { Tables } from "../tables.ts";

const KEEP = 10 * MINUTE;
const MAX_SHOWN = 20;

/** An email with a one-time code. `agent` is the domain of the Agent that is signing in. */
export type Email = Pick<Tables["lab_codes"], "email" | "code" | "agent">;

/** Stands in for the customers' email. A real Company sends a code, and keeps no copy. */
export class Inbox {
  readonly #db: Sql<Tables>;
  readonly #store: string;
  readonly #clock: () => number;

  constructor(db: Sql<Tables>, store: string, clock: () => number) {
    this.#db = db;
    this.#store = store;
    this.#clock = clock;
  }

  async deliver(copy: string, email: Email): Promise<void> {
    const { build } = this.#db;
    const now = this.#clock();
    await this.#db.all(build.deleteFrom("lab_codes").where("sent_at", "<=", now - KEEP));
    const row = { ...email, store: this.#store, id: randomId("email"), copy, sent_at: now };
    await this.#db.all(build.insertInto("lab_codes").values(row));
  }

  /** Of these copies, newest first. */
  async latest(copies: readonly string[]): Promise<Email[]> {
    if (copies.length === 0) return [];
    const emails = this.#db.build.selectFrom("lab_codes").select(["email", "code", "agent"]);
    return this.#db.all(
      emails
        .where("store", "=", this.#store)
        .where("copy", "in", copies)
        .where("sent_at", ">", this.#clock() - KEEP)
        .orderBy("sent_at", "desc")
        .limit(MAX_SHOWN),
    );
  }
}
