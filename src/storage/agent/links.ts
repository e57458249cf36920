import { randomId, sha256 } from "../../protocol/ids.ts";
import { Store } from "../store.ts";

const MAX_KEY_LENGTH = 200;

/** A Company chooses its identifier's length, and PostgreSQL refuses an index entry over 2,704 bytes. */
async function toKey(text: string): Promise<string> {
  return text.length <= MAX_KEY_LENGTH ? text : text.slice(0, MAX_KEY_LENGTH) + (await sha256(JSON.stringify(text)));
}

/** User IDs (5.1) and Sessions. Both are random, so they say nothing of the User or of other Companies. */
export class LinkStore extends Store {
  /** The User ID of one of the app's users at one Company. It is made on first use, and is the same ever after. */
  async userIdAt(appUser: string, identifier: string): Promise<string> {
    const company = await toKey(identifier);
    const find = this.db.build
      .selectFrom("papaver_agent_links")
      .select("user_id")
      .where("agent", "=", this.owner)
      .where("app_user", "=", appUser)
      .where("company", "=", company);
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

  /** The current `sid`. Each declaration of `versions` has its own, since a Session cannot change them (3.4). */
  async currentSession(userId: string, versions: string): Promise<string> {
    const declaration = await toKey(versions);
    const find = this.db.build
      .selectFrom("papaver_agent_sessions")
      .select("sid")
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId)
      .where("declaration", "=", declaration);
    const known = await this.db.first(find);
    if (known) return known.sid;

    const sid = randomId("sid");
    const [, [row]] = await this.db.batch([
      this.db.build
        .insertInto("papaver_agent_sessions")
        .values({ agent: this.owner, user_id: userId, declaration, sid })
        .onConflict((conflict) => conflict.doNothing()),
      find,
    ]);
    return row?.sid ?? sid;
  }

  /** Drops that Session, or all of the User's. Tasks that find the same one ended then move to one new Session. */
  async dropSessions(userId: string, sid?: string): Promise<void> {
    const all = this.db.build
      .deleteFrom("papaver_agent_sessions")
      .where("agent", "=", this.owner)
      .where("user_id", "=", userId);
    await this.db.all(sid === undefined ? all : all.where("sid", "=", sid));
  }
}
