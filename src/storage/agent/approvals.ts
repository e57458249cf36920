import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

export type ApprovalRow = Omit<Tables["papaver_agent_approvals"], "agent">;
type Changes = Partial<Pick<ApprovalRow, "state" | "sealed" | "lease" | "lease_until" | "forget_at">>;

/**
 * Terms and what came of them. A row is pending until the User answers, sent while its outcome is unknown, and then
 * settled. Contested is settled too, but leaves the tool's next approval to the User (Operations 5 and 6).
 */
export class ApprovalStore extends Store {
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

  /**
   * Marks a pending row as sent. Of any number of concurrent callers for one User and tool, one gets `true`, and none
   * does while an earlier row of that tool is still sent (Operations 7).
   */
  async claimApproval(seen: ApprovalRow, sealed: string, lease: string, leaseUntil: number): Promise<boolean> {
    const unsettled = this.#approvals(seen.user_id).where("tool", "=", seen.tool).where("state", "=", "sent");
    const [, claimed] = await this.db.batch([
      // Changes nothing, but makes PostgreSQL run the claims of one User in turn.
      this.db.build
        .updateTable("papaver_agent_links")
        .set({ user_id: seen.user_id })
        .where("agent", "=", this.owner)
        .where("user_id", "=", seen.user_id),
      this.#update(seen, { state: "sent", sealed, lease, lease_until: leaseUntil, forget_at: null })
        .where("state", "=", "pending")
        .where((where) => where.not(where.exists(unsettled))),
    ]);
    return claimed.length > 0;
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

  #approvals(userId: string) {
    return this.db.build
      .selectFrom("papaver_agent_approvals")
      .select(["id", "user_id", "tool", "state", "sealed", "lease", "lease_until", "created_at", "forget_at"])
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
