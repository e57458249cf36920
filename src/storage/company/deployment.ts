import { type Compilable, type SqlBool, sql } from "kysely";
import type { Database } from "../database.ts";
import { GRACE, KEEP_FEEDBACK } from "./index.ts";

/** The only statements that span Companies. They give names and nothing else. */
export class DeploymentStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  /** Whose `maintain` has something to do, those with an interrupted operation or turn first. */
  async listOverdue(now: number): Promise<string[]> {
    const { build } = this.#db;
    const operations = build.selectFrom("papaver_operations").select("company").distinct();
    const conversations = build.selectFrom("papaver_conversations").select("company").distinct();
    const queries: Compilable<{ company: string }>[] = [
      operations.where("lease_until", "<=", now),
      conversations.where("due_at", "<=", now),
      operations.where("forget_at", "<", now),
      conversations.where("expires_at", "<", now),
      this.#withUnneededTokens(now),
      this.#withOldEvents(now),
      build
        .selectFrom("papaver_feedback")
        .select("company")
        .distinct()
        .where("created_at", "<", now - KEEP_FEEDBACK),
      ...(Object.entries(GRACE) as [keyof typeof GRACE, number][]).map(([table, grace]) =>
        build
          .selectFrom(table)
          .select("company")
          .distinct()
          .where("expires_at", "<", now - grace),
      ),
    ];
    // Not a union, of which D1 allows only a few terms, nor a batch, which would hold SQLite's write lock.
    const names = new Set<string>();
    for (const query of queries) for (const { company } of await this.#db.all(query)) names.add(company);
    return [...names];
  }

  /** Who has had a Session lately. */
  async listActive(limit: number): Promise<string[]> {
    const query = this.#db.build.selectFrom("papaver_sessions").select("company").distinct().limit(limit);
    return (await this.#db.all(query)).map(({ company }) => company);
  }

  #withOldEvents(now: number): Compilable<{ company: string }> {
    const { build } = this.#db;
    const old = build
      .selectFrom("papaver_events as events")
      .select("events.seq")
      .where(sql<SqlBool>`events.company = known.company and events.created_at < ${now} - known.keep_conversations`);
    return build.selectFrom("papaver_companies as known").select("known.company").where(sql<SqlBool>`exists ${old}`);
  }

  #withUnneededTokens(now: number): Compilable<{ company: string }> {
    const { build } = this.#db;
    const live = build
      .selectFrom("papaver_grants as grants")
      .select("grants.id")
      .where(sql<SqlBool>`grants.company = kept.company and grants.account = kept.account`)
      .where("grants.revoked_at", "is", null)
      .where("grants.expires_at", ">", now);
    return build
      .selectFrom("papaver_provider_tokens as kept")
      .select("kept.company")
      .distinct()
      .where("kept.keep_until", "<=", now)
      .where(sql<SqlBool>`not exists ${live}`);
  }
}
