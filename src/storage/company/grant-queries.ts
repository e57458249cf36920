import { type Compilable, type SelectQueryBuilder, type SqlBool, sql } from "kysely";
import { type Database, insertIf } from "../database.ts";
import type { Tables } from "../tables.ts";

type GrantRow = Tables["papaver_grants"];

/** What a `Grant` is read from. Each column costs time on every signed-in request. */
const COLUMNS = [
  "id",
  "client_id",
  "client_name",
  "account",
  "user_id",
  "scope",
  "resources",
  "jkt",
  "created_at",
  "expires_at",
] as const;
export type GrantColumns = Pick<GrantRow, (typeof COLUMNS)[number]>;

export interface TokenLookup {
  company: string;
  hash: string;
  now: number;
}

/** A grant, as one batch has just written it. */
interface Written {
  company: string;
  id: string;
  nonce: string;
}

interface NewToken extends Written {
  hash: string;
  expiresAt: number;
}

export function liveGrants(
  db: Database,
  company: string,
  now: number,
): SelectQueryBuilder<Tables & { grants: GrantRow }, "grants", GrantColumns> {
  return db.build
    .selectFrom("papaver_grants as grants")
    .select(COLUMNS.map((column) => `grants.${column}` as const))
    .where("grants.company", "=", company)
    .where("grants.revoked_at", "is", null)
    .where("grants.expires_at", ">", now);
}

export function selectRefreshToken(
  db: Database,
  { company, hash, now }: TokenLookup,
): Compilable<GrantColumns & { token_generation: number }> {
  return liveGrants(db, company, now)
    .innerJoin("papaver_refresh_tokens as token", (join) =>
      join.onRef("token.company", "=", "grants.company").onRef("token.grant_id", "=", "grants.id"),
    )
    .select("token.generation as token_generation")
    .where("token.hash", "=", hash);
}

export function selectAccessToken(
  db: Database,
  { company, hash, now }: TokenLookup,
): Compilable<
  GrantColumns & { token_scope: string; token_jkt: string | null; token_expiry: number; resource: string | null }
> {
  return liveGrants(db, company, now)
    .innerJoin("papaver_access_tokens as token", (join) =>
      join.onRef("token.company", "=", "grants.company").onRef("token.grant_id", "=", "grants.id"),
    )
    .select([
      "token.scope as token_scope",
      "token.jkt as token_jkt",
      "token.expires_at as token_expiry",
      "token.resource",
    ])
    .where("token.hash", "=", hash)
    .where("token.expires_at", ">", now);
}

type Rotating = Written & Record<"generation" | "next" | "now" | "retrySince" | "limit" | "windowEnd", number>;

/** Counts the attempt in any case. Only one that is allowed writes its nonce. */
export function rotate(
  db: Database,
  { company, id, nonce, generation, next, now, retrySince, limit, windowEnd }: Rotating,
): Compilable<Pick<GrantRow, "nonce" | "refreshes" | "refreshes_until">> {
  const lapsed = sql`refreshes_until <= ${now}`;
  const refreshes = sql<number>`case when ${lapsed} then 1 else refreshes + 1 end`;
  const isFirstUse = sql`generation = ${generation}`;
  const isRetry = sql`generation = ${next} and rotated_at >= ${retrySince}`;
  const isWithinLimit = sql`${refreshes} <= cast(${limit} as double precision)`;
  return db.build
    .updateTable("papaver_grants")
    .set({
      refreshes,
      refreshes_until: sql`case when ${lapsed} then ${windowEnd} else refreshes_until end`,
      generation: sql`case when ${isWithinLimit} and ${isFirstUse} then ${next} else generation end`,
      rotated_at: sql`case when ${isWithinLimit} and ${isFirstUse} then ${now} else rotated_at end`,
      nonce: sql`case when ${isWithinLimit} and (${isFirstUse} or ${isRetry}) then ${nonce} else nonce end`,
    })
    .where("company", "=", company)
    .where("id", "=", id)
    .where("revoked_at", "is", null)
    .where("expires_at", ">", now)
    .returning(["nonce", "refreshes", "refreshes_until"]);
}

export function insertRefreshToken(db: Database, token: NewToken & { generation: number }): Compilable {
  const { company, id, hash, generation, expiresAt } = token;
  const row = { company, hash, grant_id: id, generation, expires_at: expiresAt };
  return insertIf(db, "papaver_refresh_tokens", row, isWritten(db, token)).onConflict((conflict) =>
    conflict.doNothing(),
  );
}

export function insertAccessToken(
  db: Database,
  token: NewToken & { scope: string; resource: string | null; jkt: string | null },
): Compilable {
  const { company, id, hash, scope, resource, jkt, expiresAt } = token;
  const row = { company, hash, grant_id: id, scope, resource, jkt, expires_at: expiresAt };
  return insertIf(db, "papaver_access_tokens", row, isWritten(db, token));
}

function isWritten(db: Database, { company, id, nonce }: Written) {
  const grants = db.build.selectFrom("papaver_grants").select("id").where("company", "=", company);
  return sql<SqlBool>`exists ${grants.where("id", "=", id).where("nonce", "=", nonce)}`;
}
