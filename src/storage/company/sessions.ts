import { type Compilable, sql } from "kysely";
import { randomId } from "../../protocol/ids.ts";
import type { Database } from "../database.ts";
import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";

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

type Standing = Pick<Tables["papaver_sessions"], "id" | "agent_id" | "account" | "expires_at">;

export class SessionStore extends Store {
  /**
   * Starts or continues a Session, and binds it to its first account. A refused visit changes nothing. A Session that
   * already ends at most `slack` milliseconds before `expiresAt` is only read. None is left to end after it.
   */
  async enterSession(visit: SessionVisit, now: number, expiresAt: number, slack = 0): Promise<SessionEntry> {
    const known = await this.#find(visit);
    const isRecent = known && known.expires_at <= expiresAt && known.expires_at >= expiresAt - slack;
    if (isRecent && (visit.account === undefined || known.account !== null)) return judge(visit, known, now);

    const id = randomId("ses");
    const values = { ...visit, company: this.owner, id, now, expiresAt };
    return judge(visit, await this.db.first(this.db.bind(upsertSession, values)), now, id);
  }

  /** Whether {@link enterSession} would find the Session, live or ended, and so store nothing new. */
  async knowsSession(visit: SessionVisit): Promise<boolean> {
    return !!(await this.#find(visit));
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

  #find({ clientId, userId, sid }: SessionVisit): Promise<Standing | undefined> {
    return this.db.first(this.db.bind(selectSession, { company: this.owner, clientId, userId, sid }));
  }
}

function judge(visit: SessionVisit, row: Standing | undefined, now: number, newId?: string): SessionEntry {
  if (!row || row.expires_at <= now) return { status: "ended" };
  if ((row.agent_id ?? undefined) !== visit.agentId) return { status: "other_agent" };
  if (visit.account !== undefined && row.account !== visit.account) return { status: "other_account" };
  return { status: row.id === newId ? "started" : "continued", id: row.id };
}

function selectSession(
  db: Database,
  { company, clientId, userId, sid }: Record<"company" | "clientId" | "userId" | "sid", string>,
): Compilable<Standing> {
  return db.build
    .selectFrom("papaver_sessions")
    .select(["id", "agent_id", "account", "expires_at"])
    .where("company", "=", company)
    .where("client_id", "=", clientId)
    .where("user_id", "=", userId)
    .where("sid", "=", sid);
}

function upsertSession(
  db: Database,
  visit: SessionVisit & { company: string; id: string; now: number; expiresAt: number },
): Compilable<Standing> {
  const admitted = sql`papaver_sessions.expires_at > ${visit.now}
    and coalesce(papaver_sessions.agent_id, '') = coalesce(excluded.agent_id, '')
    and coalesce(papaver_sessions.account = excluded.account, true)`;
  return db.build
    .insertInto("papaver_sessions")
    .values({
      company: visit.company,
      client_id: visit.clientId,
      user_id: visit.userId,
      sid: visit.sid,
      id: visit.id,
      agent_id: visit.agentId,
      account: visit.account,
      expires_at: visit.expiresAt,
    })
    .onConflict((conflict) =>
      conflict.columns(["company", "client_id", "user_id", "sid"]).doUpdateSet({
        account: sql`coalesce(papaver_sessions.account, case when ${admitted} then excluded.account end)`,
        expires_at: sql`case when ${admitted} then excluded.expires_at else papaver_sessions.expires_at end`,
      }),
    )
    .returning(["id", "agent_id", "account", "expires_at"]);
}
