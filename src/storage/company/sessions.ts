import { sql } from "kysely";
import { randomId } from "../../protocol/ids.ts";
import { Store } from "../store.ts";

export interface SessionVisit {
  clientId: string;
  userId: string;
  sid: string;
  agentId: string | undefined;
  /** The account of this request's token, if it has one. */
  account: string | undefined;
}

export type SessionEntry =
  { status: "started" | "continued"; id: string } | { status: "ended" | "other_agent" | "other_account" };

export class SessionStore extends Store {
  /** Starts or continues a Session, and binds it to its first account. A refused visit changes nothing. */
  async enterSession(visit: SessionVisit, now: number, expiresAt: number): Promise<SessionEntry> {
    const id = randomId("ses");
    const admitted = sql`papaver_sessions.expires_at > ${now}
      and coalesce(papaver_sessions.agent_id, '') = coalesce(excluded.agent_id, '')
      and coalesce(papaver_sessions.account = excluded.account, true)`;
    const row = await this.db.first(
      this.db.build
        .insertInto("papaver_sessions")
        .values({
          company: this.owner,
          client_id: visit.clientId,
          user_id: visit.userId,
          sid: visit.sid,
          id,
          agent_id: visit.agentId ?? null,
          account: visit.account ?? null,
          expires_at: expiresAt,
        })
        .onConflict((conflict) =>
          conflict.columns(["company", "client_id", "user_id", "sid"]).doUpdateSet({
            account: sql`coalesce(papaver_sessions.account, case when ${admitted} then excluded.account end)`,
            expires_at: sql`case when ${admitted} then excluded.expires_at else papaver_sessions.expires_at end`,
          }),
        )
        .returning(["id", "agent_id", "account", "expires_at"]),
    );
    if (!row || row.expires_at <= now) return { status: "ended" };
    if ((row.agent_id ?? undefined) !== visit.agentId) return { status: "other_agent" };
    if (visit.account !== undefined && row.account !== visit.account) return { status: "other_account" };
    return { status: row.id === id ? "started" : "continued", id: row.id };
  }

  /** Whether {@link enterSession} would find the Session, live or ended, and so store nothing new. */
  async knowsSession({ clientId, userId, sid }: SessionVisit): Promise<boolean> {
    const found = this.db.build
      .selectFrom("papaver_sessions")
      .select("id")
      .where("company", "=", this.owner)
      .where("client_id", "=", clientId)
      .where("user_id", "=", userId)
      .where("sid", "=", sid);
    return !!(await this.db.first(found));
  }

  /** When a live Session will end, unless it is used again. */
  async endOf(id: string, now: number): Promise<number | undefined> {
    const live = this.db.build
      .selectFrom("papaver_sessions")
      .select("expires_at")
      .where("company", "=", this.owner)
      .where("id", "=", id)
      .where("expires_at", ">", now);
    return (await this.db.first(live))?.expires_at;
  }

  /** Whether the Session was live. */
  endSession(id: string, now: number, endedAt: number): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .updateTable("papaver_sessions")
        .set({ expires_at: endedAt })
        .where("company", "=", this.owner)
        .where("id", "=", id)
        .where("expires_at", ">", now)
        .returning("id"),
    );
  }
}
