/* What every connection or call reads. */
import type { Compilable } from "kysely";
import type { Database } from "../database.ts";
import type { UsedDomain } from "./links.ts";

interface OfAppUser {
  agent: string;
  appUser: string;
}

interface OfUserId {
  agent: string;
  userId: string;
}

export function selectUserId(
  db: Database,
  { agent, appUser, company }: OfAppUser & { company: string },
): Compilable<{ user_id: string }> {
  return db.build
    .selectFrom("papaver_agent_links")
    .select("user_id")
    .where("agent", "=", agent)
    .where("app_user", "=", appUser)
    .where("company", "=", company);
}

export function selectAgentId(
  db: Database,
  { agent, userId, name }: OfUserId & { name: string },
): Compilable<{ agent_id: string }> {
  return db.build
    .selectFrom("papaver_agent_agent_ids")
    .select("agent_id")
    .where("agent", "=", agent)
    .where("user_id", "=", userId)
    .where("name", "=", name);
}

export function selectSid(
  db: Database,
  { agent, userId, declaration }: OfUserId & { declaration: string },
): Compilable<{ sid: string }> {
  return db.build
    .selectFrom("papaver_agent_sessions")
    .select("sid")
    .where("agent", "=", agent)
    .where("user_id", "=", userId)
    .where("declaration", "=", declaration);
}

export function selectAccount(
  db: Database,
  { agent, userId }: OfUserId,
): Compilable<{ id: string | null; sealed: string | null; signed_out_at: number | null }> {
  return db.build
    .selectFrom("papaver_agent_links as link")
    .leftJoin("papaver_agent_grants as held", (join) =>
      join.onRef("held.agent", "=", "link.agent").onRef("held.id", "=", "link.grant_id"),
    )
    .select(["held.id", "held.sealed", "link.signed_out_at"])
    .where("link.agent", "=", agent)
    .where("link.user_id", "=", userId);
}

export function selectDomain(db: Database, values: OfAppUser & { domain: string }): Compilable<UsedDomain> {
  return usedDomains(db, values).where("used.domain", "=", values.domain);
}

export function selectDomains(db: Database, values: OfAppUser): Compilable<UsedDomain> {
  return usedDomains(db, values).orderBy("used.domain");
}

function usedDomains(db: Database, { agent, appUser }: OfAppUser) {
  return db.build
    .selectFrom("papaver_agent_domains as used")
    .innerJoin("papaver_agent_links as link", (join) =>
      join.onRef("link.agent", "=", "used.agent").onRef("link.user_id", "=", "used.user_id"),
    )
    .select(["used.domain", "used.user_id", "link.grant_id"])
    .where("used.agent", "=", agent)
    .where("used.app_user", "=", appUser);
}
