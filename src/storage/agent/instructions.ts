import type { SelectQueryBuilder, UpdateQueryBuilder } from "kysely";
import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

const TABLE = "papaver_agent_instructions";

export type InstructionRow = Omit<Tables[typeof TABLE], "agent">;
type Select = SelectQueryBuilder<Tables, typeof TABLE, InstructionRow>;
type Update = UpdateQueryBuilder<Tables, typeof TABLE, typeof TABLE, { id: string }>;

/** Standing instructions. What one has used is sealed, so the sums are done outside, against the row's version. */
export class InstructionStore extends Store {
  async addInstruction(row: InstructionRow): Promise<void> {
    await this.db.all(this.db.build.insertInto(TABLE).values({ agent: this.owner, ...row }));
  }

  findInstruction(userId: string, id: string): Promise<InstructionRow | undefined> {
    return this.db.first(this.#instructions(userId).where("id", "=", id));
  }

  /** Oldest first. */
  listInstructions(userId: string, tool?: string): Promise<InstructionRow[]> {
    const all = this.#instructions(userId).orderBy("created_at").orderBy("id");
    return this.db.all(tool === undefined ? all : all.where("tool", "=", tool));
  }

  /** Changes a row, unless it has changed or gone since the caller saw it. */
  reviseInstruction(seen: InstructionRow, sealed: string): Promise<boolean> {
    return this.db.changes(this.statementsFor(seen, sealed).change);
  }

  withdrawInstruction(userId: string, id: string): Promise<boolean> {
    const own = this.db.build.deleteFrom(TABLE).where("agent", "=", this.owner).where("user_id", "=", userId);
    return this.db.changes(own.where("id", "=", id).returning("id"));
  }

  async withdrawAll(userId: string): Promise<void> {
    await this.db.all(
      this.db.build
        .deleteFrom("papaver_agent_instructions")
        .where("agent", "=", this.owner)
        .where("user_id", "=", userId),
    );
  }

  /** For the batch that claims an approval. `hold` changes nothing, but keeps other writers out until that ends. */
  statementsFor(
    { id, user_id, version }: InstructionRow,
    sealed: string,
  ): { hold: Update; unchanged: Select; change: Update } {
    const update = this.db.build
      .updateTable(TABLE)
      .where("agent", "=", this.owner)
      .where("id", "=", id)
      .where("version", "=", version)
      .returning("id");
    return {
      hold: update.set({ version }),
      unchanged: this.#instructions(user_id).where("id", "=", id).where("version", "=", version),
      change: update.set({ sealed, version: version + 1 }),
    };
  }

  #instructions(userId: string): Select {
    return this.db.build
      .selectFrom(TABLE)
      .select(["id", "user_id", "tool", "sealed", "version", "created_at"])
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId);
  }
}
