import { type SqlBool, sql } from "kysely";
import { randomId, sha256 } from "../../protocol/ids.ts";
import type { Database } from "../database.ts";
import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

const MAX_REPORTS = 5000;

export type StoredCompany = Tables["papaver_companies"];
export type StoredBlock = Pick<Tables["papaver_blocks"], "agent" | "reason" | "created_at">;
export type StoredReport = Omit<Tables["papaver_feedback"], "company" | "id">;

export function listCompanies(db: Database): Promise<StoredCompany[]> {
  return db.all(db.build.selectFrom("papaver_companies").selectAll().orderBy("origin"));
}

/** What is kept for a Company's operator: its entry in the database, its blocks, and Agents' feedback. */
export class AdminStore extends Store {
  async enrol(details: Omit<StoredCompany, "company">): Promise<void> {
    await this.db.all(
      this.db.build
        .insertInto("papaver_companies")
        .values({ company: this.owner, ...details })
        .onConflict((conflict) => conflict.column("company").doUpdateSet(details)),
    );
  }

  /** A block that exists keeps its time, and its reason unless there is a new one. */
  async block(block: StoredBlock): Promise<StoredBlock> {
    const row = await this.db.first(
      this.db.build
        .insertInto("papaver_blocks")
        .values({ company: this.owner, key: await sha256(block.agent), ...block })
        .onConflict((conflict) =>
          conflict
            .columns(["company", "key"])
            .doUpdateSet({ reason: sql`coalesce(excluded.reason, papaver_blocks.reason)` }),
        )
        .returning(["agent", "reason", "created_at"]),
    );
    return row ?? block;
  }

  unblock(agent: string): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .deleteFrom("papaver_blocks")
        .where("company", "=", this.owner)
        .where("agent", "=", agent)
        .returning("key"),
    );
  }

  listBlocks(): Promise<StoredBlock[]> {
    return this.db.all(
      this.db.build
        .selectFrom("papaver_blocks")
        .select(["agent", "reason", "created_at"])
        .where("company", "=", this.owner)
        .orderBy("created_at")
        .orderBy("key"),
    );
  }

  /** The oldest make room, since anyone can send one. */
  async keepReport(report: StoredReport, room: number = MAX_REPORTS): Promise<void> {
    const surplus = this.#reports().select("id").limit(100).offset(room);
    await this.db.batch([
      this.db.build.insertInto("papaver_feedback").values({ company: this.owner, id: randomId("fbk"), ...report }),
      this.db.build
        .deleteFrom("papaver_feedback")
        .where("company", "=", this.owner)
        .where(sql<SqlBool>`id in ${surplus}`),
    ]);
  }

  listReports(limit: number): Promise<StoredReport[]> {
    return this.db.all(
      this.#reports().select(["client_id", "user_id", "account", "report", "created_at"]).limit(limit),
    );
  }

  #reports() {
    return this.db.build.selectFrom("papaver_feedback").where("company", "=", this.owner).orderBy("created_at", "desc");
  }
}
