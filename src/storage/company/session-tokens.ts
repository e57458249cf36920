import { type SqlBool, sql } from "kysely";
import { parseScopes } from "../../protocol/scopes.ts";
import { type Database, insertIf } from "../database.ts";
import { Store } from "../store.ts";
import type { TokenLookup } from "./grant-queries.ts";
import type { Grant } from "./grants.ts";

/** A Session whose ID the Company chose. */
export interface IssuedSession {
  id: string;
  clientId: string;
  userId: string;
}

export interface LiveSession extends IssuedSession {
  /** The first that it signed in to. It stays after a sign-out. */
  account: string | undefined;
  /** Set while it is signed in. */
  grant: Pick<Grant, "id" | "scopes" | "resources"> | undefined;
  expiresAt: number;
}

export interface NewSessionToken {
  hash: string;
  /** Set if it is signed in. */
  grant: Pick<Grant, "id" | "account"> | undefined;
  scopes: readonly string[];
  resource: string | undefined;
  jkt: string | undefined;
  expiresAt: number;
}

export interface SessionToken extends Pick<NewSessionToken, "resource" | "jkt" | "expiresAt"> {
  session: LiveSession;
  /** These three hold only while both its own sign-in and its Session's are live. */
  grantId: string | undefined;
  account: string | undefined;
  scopes: string[];
}

interface SessionRow {
  id: string;
  client_id: string;
  user_id: string;
  account: string | null;
  expires_at: number;
  live_grant: string | null;
  live_scope: string | null;
  live_resources: string | null;
}

/** Session Tokens, by their hashes, and the Sessions that they stand for. */
export class SessionTokenStore extends Store {
  async startSession({ id, clientId, userId }: IssuedSession, expiresAt: number): Promise<void> {
    // Every `sid` that an Agent chose is stored with a space in it, so none can be this one.
    const row = { company: this.owner, client_id: clientId, user_id: userId, sid: id, id, expires_at: expiresAt };
    await this.db.all(this.db.build.insertInto("papaver_sessions").values(row));
  }

  async findSession(id: string, now: number): Promise<LiveSession | undefined> {
    const row = await this.db.first(
      liveSessions(this.db, this.owner, now).where("session.sid", "=", id).where("session.id", "=", id),
    );
    return row && toSession(row);
  }

  /** Ties a grant to its first User ID, and gives whether that is this one. */
  tieGrant(id: string, userId: string): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .updateTable("papaver_grants")
        .set({ user_id: userId })
        .where("company", "=", this.owner)
        .where("id", "=", id)
        .where(sql<SqlBool>`coalesce(user_id = ${userId}, true)`)
        .returning("id"),
    );
  }

  /** Ties a live Session to its first account, and gives whether that is this one. It does not sign it in. */
  tieSession(id: string, account: string, now: number): Promise<boolean> {
    return this.db.changes(
      this.#update(id)
        .set({ account })
        .where("expires_at", ">", now)
        .where(sql<SqlBool>`coalesce(account = ${account}, true)`)
        .returning("id"),
    );
  }

  /**
   * Stores a token and prolongs its Session, which a signed-in token also signs in. Gives `false`, and does neither,
   * if the Session has ended or belongs to another account.
   */
  async issueToken(sessionId: string, token: NewSessionToken, now: number, sessionExpiresAt: number): Promise<boolean> {
    const { hash, grant, scopes, resource = null, jkt = null, expiresAt } = token;
    // Neither condition can change back, so the insert needs no nonce to agree with the update.
    const admits = sql<SqlBool>`company = ${this.owner} and id = ${sessionId} and expires_at > ${now}
      ${grant ? sql`and coalesce(account = ${grant.account}, true)` : sql``}`;
    const of = { company: this.owner, hash, session_id: sessionId, grant_id: grant?.id ?? null };
    const row = { ...of, scope: scopes.join(" "), resource, jkt, expires_at: expiresAt };
    const session = this.db.build.selectFrom("papaver_sessions").select("id").where(admits);
    const [updated] = await this.db.batch([
      this.db.build
        .updateTable("papaver_sessions")
        .set({ expires_at: sessionExpiresAt, ...(grant && { account: grant.account, grant_id: grant.id }) })
        .where(admits)
        .returning("id"),
      insertIf(this.db, "papaver_session_tokens", row, sql<SqlBool>`exists ${session}`),
    ]);
    return updated.length > 0;
  }

  /** An unexpired token of a live Session, with all that a request needs to know, in one statement. */
  async findToken(hash: string, now: number): Promise<SessionToken | undefined> {
    const row = await this.db.first(this.db.bind(selectToken, { company: this.owner, hash, now }));
    if (!row) return undefined;
    const session = toSession(row);
    const grantId = (session.grant && row.own_grant) ?? undefined;
    const allowed = grantId ? (session.grant?.scopes ?? []) : [];
    return {
      session,
      grantId,
      account: grantId ? session.account : undefined,
      scopes: parseScopes(row.scope).filter((scope) => allowed.includes(scope)),
      resource: row.resource ?? undefined,
      jkt: row.jkt ?? undefined,
      expiresAt: row.token_expiry,
    };
  }

  async revokeToken(hash: string): Promise<void> {
    await this.db.all(
      this.db.build.deleteFrom("papaver_session_tokens").where("company", "=", this.owner).where("hash", "=", hash),
    );
  }

  async prolongSession(id: string, now: number, expiresAt: number): Promise<void> {
    await this.db.all(this.#update(id).set({ expires_at: expiresAt }).where("expires_at", ">", now));
  }

  /** Its grant stays live, and can sign it in again. */
  async signOutSession(id: string): Promise<void> {
    await this.db.all(this.#update(id).set({ grant_id: null }));
  }

  #update(id: string) {
    return this.db.build.updateTable("papaver_sessions").where("company", "=", this.owner).where("id", "=", id);
  }
}

function liveSessions(db: Database, company: string, now: number) {
  return db.build
    .selectFrom("papaver_sessions as session")
    .leftJoin("papaver_grants as live", (join) =>
      join
        .onRef("live.company", "=", "session.company")
        .onRef("live.id", "=", "session.grant_id")
        .on("live.revoked_at", "is", null)
        .on("live.expires_at", ">", now),
    )
    .select(["session.id", "session.client_id", "session.user_id", "session.account", "session.expires_at"])
    .select(["live.id as live_grant", "live.scope as live_scope", "live.resources as live_resources"])
    .where("session.company", "=", company)
    .where("session.expires_at", ">", now);
}

function selectToken(db: Database, { company, hash, now }: TokenLookup) {
  return liveSessions(db, company, now)
    .innerJoin("papaver_session_tokens as token", (join) =>
      join.onRef("token.company", "=", "session.company").onRef("token.session_id", "=", "session.id"),
    )
    .leftJoin("papaver_grants as own", (join) =>
      join
        .onRef("own.company", "=", "token.company")
        .onRef("own.id", "=", "token.grant_id")
        .on("own.revoked_at", "is", null)
        .on("own.expires_at", ">", now),
    )
    .select(["own.id as own_grant", "token.scope", "token.resource", "token.jkt", "token.expires_at as token_expiry"])
    .where("token.hash", "=", hash)
    .where("token.expires_at", ">", now);
}

function toSession(row: SessionRow): LiveSession {
  const resources = row.live_resources ? JSON.parse(row.live_resources) : undefined;
  return {
    id: row.id,
    clientId: row.client_id,
    userId: row.user_id,
    account: row.account ?? undefined,
    grant: row.live_grant ? { id: row.live_grant, scopes: parseScopes(row.live_scope ?? ""), resources } : undefined,
    expiresAt: row.expires_at,
  };
}
