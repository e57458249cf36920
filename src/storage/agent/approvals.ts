import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import { type InstructionRow, InstructionStore } from "./instructions.ts";

export type ApprovalRow = Omit<Tables["papaver_agent_approvals"], "agent">;
type Changes = Partial<Pick<ApprovalRow, "state" | "sealed" | "lease" | "lease_until" | "decided_at" | "forget_at">>;

export interface Claim {
  sealed: string;
  lease: string;
  lease_until: number;
  /** Null for a request that carries no approval, which stays out of the ledger. */
  decided_at: number | null;
  /** Such a claim also fails while the tool is contested. */
  byAgent: boolean;
  /** The instruction that it rests on, which must still be as it was seen, and what that holds afterwards. */
  charge?: { seen: InstructionRow; sealed: string } | undefined;
}

/**
 * Terms and what came of them. A row is pending until the User answers, sent while its outcome is unknown, and then
 * settled. Contested is settled too, but leaves the tool's next approval to the User (Operations 5 and 6).
 */
export class ApprovalStore extends Store {
  readonly instructions: InstructionStore = new InstructionStore(this.db, this.owner);

  /** Whether the database takes a row with this value. */
  hasRoomFor(sealed: string): boolean {
    return this.db.hasRoomFor(sealed);
  }

  async addApproval(row: ApprovalRow): Promise<void> {
    await this.db.all(this.db.build.insertInto("papaver_agent_approvals").values({ agent: this.owner, ...row }));
  }

  findApproval(userId: string, id: string): Promise<ApprovalRow | undefined> {
    return this.db.first(this.#approvals(userId).where("id", "=", id));
  }

  /** Oldest first. */
  listApprovals(userId: string, state: ApprovalRow["state"], tool?: string): Promise<ApprovalRow[]> {
    const inState = this.#approvals(userId).where("state", "=", state).orderBy("created_at").orderBy("id");
    return this.db.all(tool === undefined ? inState : inState.where("tool", "=", tool));
  }

  /** The rows that were approved or rejected, newest first. */
  listDecided(userId: string, limit: number, before?: ApprovalRow): Promise<ApprovalRow[]> {
    const decided = this.#approvals(userId).where("decided_at", "is not", null);
    const page = before
      ? decided.where(({ eb, refTuple, tuple }) =>
          eb(refTuple("decided_at", "id"), "<", tuple(before.decided_at ?? 0, before.id)),
        )
      : decided;
    return this.db.all(page.orderBy("decided_at", "desc").orderBy("id", "desc").limit(limit));
  }

  /**
   * Marks a pending row as sent. Of any number of concurrent callers for one User and tool, one gets `true`, and none
   * does while an earlier row of that tool is still sent (Operations 7). An instruction is charged in the same step.
   */
  async claimApproval(seen: ApprovalRow, { byAgent, charge, ...changes }: Claim): Promise<boolean> {
    const turn = this.#turn(seen);
    const claim = this.#claim(seen, changes, byAgent);
    if (!charge) return (await this.db.batch([turn, claim]))[1].length > 0;

    const { hold, unchanged, change } = this.instructions.statementsFor(charge.seen, charge.sealed);
    const claimed = this.#approvals(seen.user_id).where("id", "=", seen.id).where("lease", "=", changes.lease);
    const [, , won] = await this.db.batch([
      turn,
      hold,
      claim.where((where) => where.exists(unchanged)),
      change.where((where) => where.exists(claimed)),
    ]);
    return won.length > 0;
  }

  /** Adds a row as sent, under the same rule as a claim. If that does not allow it, nothing is stored. */
  async addSent(row: ApprovalRow): Promise<boolean> {
    const { build } = this.db;
    const [, , won] = await this.db.batch([
      this.#turn(row),
      build.insertInto("papaver_agent_approvals").values({ agent: this.owner, ...row, state: "pending" }),
      this.#claim(row, {}, false),
      build
        .deleteFrom("papaver_agent_approvals")
        .where("agent", "=", this.owner)
        .where("id", "=", row.id)
        .where("state", "=", "pending"),
    ]);
    return won.length > 0;
  }

  /** Changes a row, unless its state or its lease is no longer what the caller saw. */
  moveApproval(seen: ApprovalRow, changes: Changes): Promise<boolean> {
    const update = this.#update(seen, changes).where("state", "=", seen.state);
    return this.db.changes(update.where("lease", seen.lease === null ? "is" : "=", seen.lease));
  }

  /** Records the outcome of a sent row, whoever holds its lease. The first outcome is the one that stays. */
  settleApproval(
    seen: ApprovalRow,
    state: "settled" | "contested",
    sealed: string,
    forgetAt: number,
  ): Promise<boolean> {
    return this.db.changes(
      this.#update(seen, { state, sealed, lease_until: 0, forget_at: forgetAt }).where("state", "=", "sent"),
    );
  }

  /** Once the User has answered for themselves, the tool is no longer contested. */
  async endContest(userId: string, tool: string): Promise<void> {
    await this.db.all(
      this.db.build
        .updateTable("papaver_agent_approvals")
        .set({ state: "settled" })
        .where("agent", "=", this.owner)
        .where("user_id", "=", userId)
        .where("tool", "=", tool)
        .where("state", "=", "contested"),
    );
  }

  /** Changes nothing, but makes PostgreSQL run the claims of one User in turn. */
  #turn({ user_id }: ApprovalRow) {
    return this.db.build
      .updateTable("papaver_agent_links")
      .set({ user_id })
      .where("agent", "=", this.owner)
      .where("user_id", "=", user_id);
  }

  #claim(seen: ApprovalRow, changes: Changes, byAgent: boolean) {
    const inTheWay = this.#approvals(seen.user_id)
      .where("tool", "=", seen.tool)
      .where("state", "in", byAgent ? ["sent", "contested"] : ["sent"]);
    return this.#update(seen, { ...changes, state: "sent", forget_at: null })
      .where("state", "=", "pending")
      .where((where) => where.not(where.exists(inTheWay)));
  }

  #approvals(userId: string) {
    return this.db.build
      .selectFrom("papaver_agent_approvals")
      .select([
        "id",
        "user_id",
        "tool",
        "state",
        "sealed",
        "lease",
        "lease_until",
        "created_at",
        "decided_at",
        "forget_at",
      ])
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId);
  }

  #update({ id }: ApprovalRow, changes: Changes) {
    return this.db.build
      .updateTable("papaver_agent_approvals")
      .set(changes)
      .where("agent", "=", this.owner)
      .where("id", "=", id)
      .returning("id");
  }
}
