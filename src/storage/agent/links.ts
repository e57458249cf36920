import { randomId, sha256 } from "../../protocol/ids.ts";
import { Store } from "../store.ts";
import { selectAgentId, selectDomain, selectDomains, selectSid, selectUserId } from "./link-queries.ts";

const MAX_KEY_LENGTH = 200;

/** Begins the `user_id` of whatever an anonymous connection has to store, such as terms. It has no link. */
export const VISIT_PREFIX = "anon";
/** The next word in order. */
export const AFTER_VISIT_PREFIX = "anoo";

/** A Company chooses its identifier's length, and PostgreSQL refuses an index entry over 2,704 bytes. */
async function toKey(text: string): Promise<string> {
  return text.length <= MAX_KEY_LENGTH ? text : text.slice(0, MAX_KEY_LENGTH) + (await sha256(JSON.stringify(text)));
}

export interface UsedDomain {
  domain: string;
  user_id: string;
  grant_id: string | null;
}

/** User IDs, Agent IDs (5.1) and Sessions. All are random, so they say nothing of the User or of other Companies. */
export class LinkStore extends Store {
  /** The User ID of one of the app's users at one Company. It is made on first use, and is the same ever after. */
  async userIdAt(appUser: string, identifier: string): Promise<string> {
    const company = await toKey(identifier);
    const find = this.db.bind(selectUserId, { agent: this.owner, appUser, company });
    const known = await this.db.first(find);
    if (known) return known.user_id;

    const user_id = randomId("usr");
    const [, [row]] = await this.db.batch([
      this.db.build
        .insertInto("papaver_agent_links")
        .values({ agent: this.owner, app_user: appUser, company, user_id })
        .onConflict((conflict) => conflict.doNothing()),
      find,
    ]);
    return row?.user_id ?? user_id;
  }

  /** The Agent ID of the app's agent `name` under one User ID. It is made on first use, and is the same ever after. */
  async agentIdOf(userId: string, name: string): Promise<string> {
    const find = this.db.bind(selectAgentId, { agent: this.owner, userId, name });
    const known = await this.db.first(find);
    if (known) return known.agent_id;

    const agent_id = randomId("agt");
    const [, [row]] = await this.db.batch([
      this.db.build
        .insertInto("papaver_agent_agent_ids")
        .values({ agent: this.owner, user_id: userId, name, agent_id })
        .onConflict((conflict) => conflict.doNothing()),
      find,
    ]);
    return row?.agent_id ?? agent_id;
  }

  /** Records that a user has used a domain, and gives whether that is news. */
  async noteDomain(appUser: string, domain: string, userId: string): Promise<boolean> {
    // Nearly every call finds it, and a read costs no commit.
    const known = await this.db.first(this.db.bind(selectDomain, { agent: this.owner, appUser, domain }));
    if (known?.user_id === userId) return false;
    await this.db.all(
      this.db.build
        .insertInto("papaver_agent_domains")
        .values({ agent: this.owner, app_user: appUser, domain, user_id: userId })
        .onConflict((conflict) => conflict.columns(["agent", "app_user", "domain"]).doUpdateSet({ user_id: userId })),
    );
    return true;
  }

  listDomains(appUser: string): Promise<UsedDomain[]> {
    return this.db.all(selectDomains(this.db, { agent: this.owner, appUser }));
  }

  /** The current `sid`. Each declaration of `versions` has its own, since a Session cannot change them (3.4). */
  async currentSession(userId: string, versions: string): Promise<string> {
    const declaration = await toKey(versions);
    const find = this.db.bind(selectSid, { agent: this.owner, userId, declaration });
    const known = await this.db.first(find);
    if (known) return known.sid;

    const sid = randomId("sid");
    const [, [row]] = await this.db.batch([
      this.db.build
        .insertInto("papaver_agent_sessions")
        .values({ agent: this.owner, user_id: userId, declaration, sid, lease_until: 0 })
        .onConflict((conflict) => conflict.doNothing()),
      find,
    ]);
    return row?.sid ?? sid;
  }

  /** Drops that Session, or all of the User's. Tasks that find the same one ended then move to one new Session. */
  async dropSessions(userId: string, sid?: string): Promise<void> {
    const all = this.#dropSessions(userId);
    await this.db.all(sid === undefined ? all : all.where("sid", "=", sid));
  }

  /** Drops all of the User's Sessions but that one. */
  async dropOtherSessions(userId: string, kept = ""): Promise<void> {
    await this.db.all(this.#dropSessions(userId).where("sid", "!=", kept));
  }

  #dropSessions(userId: string) {
    return this.db.build
      .deleteFrom("papaver_agent_sessions")
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId);
  }
}
