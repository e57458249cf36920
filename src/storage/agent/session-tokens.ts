import { Store } from "../store.ts";

/** What a Company has issued for a Session. It lies in the Session's row, and so is dropped with it. */
export class SessionTokenStore extends Store {
  async findTokens(userId: string, sid: string): Promise<string | undefined> {
    return (await this.db.first(this.#find(userId, sid)))?.sealed ?? undefined;
  }

  /** Gives the row to one caller at a time: two could start two Sessions, or go on with a token that is not the newest. */
  async leaseTokens(
    userId: string,
    sid: string,
    lease: string,
    now: number,
    until: number,
  ): Promise<{ sealed: string | null } | "busy" | "gone"> {
    const [[leased], [found]] = await this.db.batch([
      this.#update(userId, sid).set({ lease, lease_until: until }).where("lease_until", "<=", now).returning("sealed"),
      this.#find(userId, sid),
    ]);
    return leased ? { sealed: leased.sealed } : found ? "busy" : "gone";
  }

  /** Ends the lease, and stores new tokens if there are any. Gives false if the lease or the Session was lost. */
  releaseTokens(userId: string, sid: string, lease: string, sealed?: string): Promise<boolean> {
    return this.db.changes(
      this.#update(userId, sid)
        .set({ lease: null, lease_until: 0, sealed })
        .where("lease", "=", lease)
        .returning("sid"),
    );
  }

  #find(userId: string, sid: string) {
    return this.db.build
      .selectFrom("papaver_agent_sessions")
      .select("sealed")
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId)
      .where("sid", "=", sid);
  }

  #update(userId: string, sid: string) {
    return this.db.build
      .updateTable("papaver_agent_sessions")
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId)
      .where("sid", "=", sid);
  }
}
