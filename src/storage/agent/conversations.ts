import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import type { ApprovalRow } from "./approvals.ts";

const TABLE = "papaver_agent_conversations";

export type HeldConversationRow = Omit<Tables[typeof TABLE], "agent">;

/** The conversations that an Agent takes part in, and what reading them leaves behind. */
export class HeldConversationStore extends Store {
  /** The first row of an ID is the one that stays. */
  addConversation(row: HeldConversationRow): Promise<boolean> {
    const insert = this.db.build.insertInto(TABLE).values({ agent: this.owner, ...row });
    return this.db.changes(insert.onConflict((conflict) => conflict.doNothing()).returning("id"));
  }

  findConversation(userId: string, id: string): Promise<HeldConversationRow | undefined> {
    return this.db.first(
      this.db.build
        .selectFrom(TABLE)
        .select(["user_id", "id", "sealed", "version", "forget_at"])
        .where("agent", "=", this.owner)
        .where("user_id", "=", userId)
        .where("id", "=", id),
    );
  }

  /** Changes a row, unless it has changed or gone since the caller saw it. */
  reviseConversation(seen: HeldConversationRow, sealed: string, forgetAt: number): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .updateTable(TABLE)
        .set({ sealed, version: seen.version + 1, forget_at: forgetAt })
        .where("agent", "=", this.owner)
        .where("user_id", "=", seen.user_id)
        .where("id", "=", seen.id)
        .where("version", "=", seen.version)
        .returning("id"),
    );
  }

  /** Stores the terms of a message. Of all who read that message, at once or again later, one gets `true`. */
  addTermsOnce(row: ApprovalRow): Promise<boolean> {
    const insert = this.db.build.insertInto("papaver_agent_approvals").values({ agent: this.owner, ...row });
    return this.db.changes(insert.onConflict((conflict) => conflict.doNothing()).returning("id"));
  }
}
