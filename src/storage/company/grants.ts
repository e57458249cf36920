import { type Compilable, type Expression, type SqlBool, sql } from "kysely";
import { randomId } from "../../protocol/ids.ts";
import { parseScopes } from "../../protocol/scopes.ts";
import { HOUR, MINUTE } from "../../protocol/time.ts";
import { insertIf, selectAmong } from "../database.ts";
import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import {
  type GrantColumns,
  insertAccessToken,
  insertRefreshToken,
  liveGrants,
  rotate,
  selectAccessToken,
  selectRefreshToken,
} from "./grant-queries.ts";

/** What a User allowed one client. */
export interface Consent {
  clientId: string;
  clientName: string;
  account: string;
  scopes: string[];
  /** The only resources that it covers. Without it, it covers all (4.5). */
  resources?: string[] | undefined;
  /** The thumbprint of the DPoP key that must be proved to use it. */
  jkt?: string | undefined;
}

/** One sign-in. Each has its own tokens, since all of an Agent's Users and devices share one `client_id`. */
export interface Grant extends Consent {
  id: string;
  /** The one User ID whose Sessions it can sign in, once it has been used for a Session Token. */
  userId?: string | undefined;
  createdAt: number;
  expiresAt: number;
}

export interface CodeConsent extends Consent {
  redirectUri: string;
  codeChallenge: string;
}

/** The tokens of one token response, as hashes. */
interface NewTokens {
  refreshHash: string;
  accessHash: string;
  accessScopes: readonly string[];
  accessExpiresAt: number;
  accessResource?: string | undefined;
  accessJkt?: string | undefined;
}

/** A Session Token is stored with its Session, so its response brings only a refresh token here. */
export type IssuedTokens = NewTokens | Pick<NewTokens, "refreshHash">;

export interface RefreshToken {
  grant: Grant;
  generation: number;
}

export interface RotationRules {
  /** The most attempts that a grant may make in a minute, which begins with the first. */
  limit: number;
  retrySince?: number;
}

export type Rotation = { status: "rotated" | "refused" } | { status: "limited"; until: number };

export interface AccessToken {
  grant: Grant;
  scopes: string[];
  /** The one service that takes it. Without it, it is the default token. */
  resource?: string | undefined;
  jkt?: string | undefined;
  expiresAt: number;
}

/** Each member that is given must match. */
export interface GrantMatch {
  id?: string | undefined;
  account?: string | undefined;
  /** At most 50, for D1's limit on parameters. */
  clientIds?: readonly string[] | undefined;
}

/** Authorization codes, grants and their tokens. Only hashes of secrets are stored. */
export class GrantStore extends Store {
  /** Stores what a customer has allowed, for its client to redeem. */
  async saveCode<Allowed extends Consent = CodeConsent>(
    hash: string,
    consent: Allowed,
    expiresAt: number,
  ): Promise<void> {
    await this.db.all(
      this.db.build.insertInto("papaver_codes").values({
        company: this.owner,
        hash,
        state: "approved",
        client_id: consent.clientId,
        account: consent.account,
        consent: JSON.stringify(consent),
        attempts: 0,
        polled_at: 0,
        expires_at: expiresAt,
      }),
    );
  }

  /** An unexpired code. It has a `grantId` once it has been redeemed. */
  async findCode(hash: string, now: number): Promise<{ consent: CodeConsent; grantId: string | null } | undefined> {
    const row = await this.db.first(
      this.db.build
        .selectFrom("papaver_codes")
        .select(["consent", "grant_id"])
        .where("company", "=", this.owner)
        .where("hash", "=", hash)
        .where("state", "=", "approved")
        .where("expires_at", ">", now),
    );
    return row && { consent: JSON.parse(row.consent), grantId: row.grant_id };
  }

  /** Of any number of concurrent callers, one gets `true`, and only its grant and tokens come to exist. */
  async redeemCode(hash: string, grant: Grant, tokens: IssuedTokens, now: number): Promise<boolean> {
    const code = this.db.build.selectFrom("papaver_codes").where("company", "=", this.owner).where("hash", "=", hash);
    const won = sql<SqlBool>`exists ${code.select("hash").where("grant_id", "=", grant.id)}`;
    const nonce = randomId("n");
    const [redeemed] = await this.db.batch([
      this.db.build
        .updateTable("papaver_codes")
        .set({ grant_id: grant.id })
        .where("company", "=", this.owner)
        .where("hash", "=", hash)
        .where("state", "=", "approved")
        .where("grant_id", "is", null)
        .where("expires_at", ">", now)
        .returning("hash"),
      insertIf(this.db, "papaver_grants", this.#toRow(grant, nonce), won),
      ...this.#insertTokens(grant, 0, tokens, nonce),
    ]);
    return redeemed.length > 0;
  }

  /** Any refresh token that a live grant ever had. */
  async findRefreshToken(hash: string, now: number): Promise<RefreshToken | undefined> {
    const row = await this.db.first(this.db.bind(selectRefreshToken, { company: this.owner, hash, now }));
    return row && { grant: toGrant(row), generation: row.token_generation };
  }

  /**
   * Issues the successor of a refresh token. That can be repeated until the successor is itself used, because a
   * response can be lost, though only if it was first issued at `retrySince` or later. Otherwise, and for a grant
   * that has ended, it is refused. An attempt over the limit is not judged. Neither issues or uses up a token.
   */
  async rotateRefreshToken(
    { grant, generation }: RefreshToken,
    tokens: IssuedTokens,
    now: number,
    { limit, retrySince = 0 }: RotationRules,
  ): Promise<Rotation> {
    const { owner: company } = this;
    const nonce = randomId("n");
    const next = generation + 1;
    const windowEnd = now + MINUTE;
    const [[row]] = await this.db.batch([
      this.db.bind(rotate, { company, id: grant.id, nonce, generation, next, now, retrySince, limit, windowEnd }),
      ...this.#insertTokens(grant, next, tokens, nonce),
    ]);
    if (row && row.refreshes > limit) return { status: "limited", until: row.refreshes_until };
    return { status: row?.nonce === nonce ? "rotated" : "refused" };
  }

  /** An unexpired access token of a live grant. */
  async findAccessToken(hash: string, now: number): Promise<AccessToken | undefined> {
    const row = await this.db.first(this.db.bind(selectAccessToken, { company: this.owner, hash, now }));
    return (
      row && {
        grant: toGrant(row),
        scopes: parseScopes(row.token_scope),
        resource: row.resource ?? undefined,
        jkt: row.token_jkt ?? undefined,
        expiresAt: row.token_expiry,
      }
    );
  }

  /** An account's live grants, oldest first. */
  async listGrants(account: string, now: number): Promise<Grant[]> {
    return (await this.db.all(this.#liveGrants(now).where("account", "=", account).orderBy("created_at"))).map(toGrant);
  }

  /** Live grants, newest first. */
  async searchGrants(match: GrantMatch, now: number, limit: number): Promise<Grant[]> {
    const found = this.#liveGrants(now).where(matches(match)).orderBy("created_at", "desc").orderBy("id").limit(limit);
    return (await this.db.all(found)).map(toGrant);
  }

  /** Every client that has a grant, or a code that could become one. */
  async listClients(now: number): Promise<string[]> {
    const of = (table: "papaver_grants" | "papaver_codes") =>
      this.db.build
        .selectFrom(table)
        .select("client_id")
        .where("company", "=", this.owner)
        .where("expires_at", ">", now);
    return (await this.db.all(of("papaver_grants").union(of("papaver_codes")))).map((row) => row.client_id);
  }

  /** Whether a client has any live grant. */
  async hasGrant(clientId: string, now: number): Promise<boolean> {
    return !!(await this.db.first(this.#liveGrants(now).where("client_id", "=", clientId).limit(1)));
  }

  async isLive(id: string, now: number): Promise<boolean> {
    return !!(await this.db.first(this.#liveGrants(now).where("id", "=", id)));
  }

  async listLive(ids: readonly string[], now: number): Promise<Set<string>> {
    const grants = this.db.build.selectFrom("papaver_grants").where("company", "=", this.owner);
    const rows = await selectAmong(this.db, ids, (isListed) =>
      grants.select(["id", "expires_at"]).where("revoked_at", "is", null).where(isListed),
    );
    return new Set(rows.filter(({ expires_at }) => expires_at > now).map(({ id }) => id));
  }

  /** 5.5: ends all of a client's grants for an account, and what it could still redeem. Gives how many were live. */
  disconnect(account: string, clientId: string, now: number): Promise<number> {
    return this.revokeAll({ account, clientIds: [clientId] }, now);
  }

  /** Ends the grants that match, and the consents that could still become such grants. Gives how many were live. */
  async revokeAll(match: GrantMatch, now: number): Promise<number> {
    // Codes first: a redemption that wins the row before this has its grant in place for the next statement.
    const [, revoked] = await this.db.batch([
      this.db.build
        .updateTable("papaver_codes")
        .set({ state: "denied" })
        .where("company", "=", this.owner)
        .where("state", "=", "approved")
        .where(matches(match, "grant_id")),
      this.#revoke(now).where(matches(match)),
    ]);
    return revoked.length;
  }

  /** Ends a grant and all its tokens at once. Gives whether it was live. */
  revokeGrant(id: string, now: number): Promise<boolean> {
    return this.db.changes(this.#revoke(now).where("id", "=", id));
  }

  async revokeAccessToken(hash: string): Promise<void> {
    await this.db.all(
      this.db.build.deleteFrom("papaver_access_tokens").where("company", "=", this.owner).where("hash", "=", hash),
    );
  }

  #revoke(now: number) {
    return this.db.build
      .updateTable("papaver_grants")
      .set({ revoked_at: now })
      .where("company", "=", this.owner)
      .where("revoked_at", "is", null)
      .where("expires_at", ">", now)
      .returning("id");
  }

  #liveGrants(now: number) {
    return liveGrants(this.db, this.owner, now);
  }

  /** They are stored only if the grant has this nonce. */
  #insertTokens(grant: Grant, generation: number, tokens: IssuedTokens, nonce: string): Compilable[] {
    const { owner: company } = this;
    const { id } = grant;
    const refresh = this.db.bind(insertRefreshToken, {
      company,
      id,
      nonce,
      hash: tokens.refreshHash,
      generation,
      // Only the sweep reads this, since it ends with its grant. Rounded, it lets many grants share an index page.
      expiresAt: Math.ceil(grant.expiresAt / HOUR) * HOUR,
    });
    if (!("accessHash" in tokens)) return [refresh];
    const access = this.db.bind(insertAccessToken, {
      company,
      id,
      nonce,
      hash: tokens.accessHash,
      scope: tokens.accessScopes.join(" "),
      resource: tokens.accessResource ?? null,
      jkt: tokens.accessJkt ?? null,
      expiresAt: tokens.accessExpiresAt,
    });
    return [refresh, access];
  }

  #toRow(grant: Grant, nonce: string): Tables["papaver_grants"] {
    return {
      company: this.owner,
      id: grant.id,
      client_id: grant.clientId,
      client_name: grant.clientName,
      account: grant.account,
      user_id: grant.userId ?? null,
      scope: grant.scopes.join(" "),
      resources: grant.resources ? JSON.stringify(grant.resources) : null,
      jkt: grant.jkt ?? null,
      generation: 0,
      rotated_at: grant.createdAt,
      refreshes: 0,
      refreshes_until: 0,
      nonce,
      created_at: grant.createdAt,
      revoked_at: null,
      expires_at: grant.expiresAt,
    };
  }
}

function matches({ id, account, clientIds }: GrantMatch, idColumn = "id"): Expression<SqlBool> {
  const conditions = [
    sql`true`,
    ...(id === undefined ? [] : [sql`${sql.ref(idColumn)} = ${id}`]),
    ...(account === undefined ? [] : [sql`account = ${account}`]),
    ...(clientIds ? [sql`client_id in (${sql.join(clientIds)})`] : []),
  ];
  return sql`${sql.join(conditions, sql` and `)}`;
}

function toGrant(row: GrantColumns): Grant {
  return {
    id: row.id,
    clientId: row.client_id,
    clientName: row.client_name,
    account: row.account,
    userId: row.user_id ?? undefined,
    scopes: parseScopes(row.scope),
    resources: row.resources ? JSON.parse(row.resources) : undefined,
    jkt: row.jkt ?? undefined,
    createdAt: row.created_at,
    expiresAt: row.expires_at,
  };
}
