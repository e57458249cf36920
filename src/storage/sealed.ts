import { sql } from "kysely";
import type { Database } from "./database.ts";
import type { Sql } from "./sql.ts";
import { Store } from "./store.ts";

/** The columns that name a row of each table with sealed values. The first is its owner's. */
const KEYS = {
  papaver_provider_tokens: ["company", "account"],
  papaver_agent_grants: ["agent", "id", "user_id"],
  papaver_agent_sessions: ["agent", "user_id", "sid"],
  papaver_agent_sign_ins: ["agent", "id", "app_user"],
  papaver_agent_approvals: ["agent", "id", "user_id"],
  papaver_agent_instructions: ["agent", "id", "user_id", "tool"],
  papaver_agent_conversations: ["agent", "user_id", "id"],
} as const;

export type SealedTable = keyof typeof KEYS;
export type SealedRow<Table extends SealedTable> = Record<(typeof KEYS)[Table][number] | "sealed", string>;

type AnyRow = Record<string, string>;

/** The sealed values of any table, to move them to a new secret. */
export class SealedStore extends Store {
  /** Rows whose sealed value has one of these endings, which name secrets. */
  listSealed<Table extends SealedTable>(table: Table, endings: string[], limit: number): Promise<SealedRow<Table>[]> {
    const columns: readonly string[] = KEYS[table];
    const query = untyped(this.db)
      .build.selectFrom(table as string)
      .select([...columns, "sealed"])
      .where(sql.ref(KEYS[table][0]), "=", this.owner)
      .where((row) => row.or(endings.map((ending) => row("sealed", "like", `%${ending}`))))
      .limit(limit);
    return this.db.all(query) as Promise<SealedRow<Table>[]>;
  }

  /** Changes nothing else, so that no lease or version is disturbed, and nothing if the value has changed meanwhile. */
  replaceSealed<Table extends SealedTable>(table: Table, seen: SealedRow<Table>, sealed: string): Promise<boolean> {
    return this.db.changes(
      untyped(this.db)
        .build.updateTable(table as string)
        .set({ sealed })
        .where((row) => row.and({ ...(seen as AnyRow), [KEYS[table][0]]: this.owner }))
        .returning(sql`1`.as("changed")),
    );
  }
}

function untyped(db: Database): Sql<Record<string, AnyRow>> {
  return db as unknown as Sql<Record<string, AnyRow>>;
}
