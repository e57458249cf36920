import { Store } from "../store.ts";

const BY_USER_ID = [
  "papaver_agent_agent_ids",
  "papaver_agent_sessions",
  "papaver_agent_grants",
  "papaver_agent_approvals",
  "papaver_agent_instructions",
  "papaver_agent_conversations",
] as const;
/** The links last, since the other rows are found by them. */
const BY_APP_USER = ["papaver_agent_sign_ins", "papaver_agent_domains", "papaver_agent_links"] as const;

/** All that the Agent holds of one of the app's users. */
export class UserErasureStore extends Store {
  /** The approvals that were sent, and whose outcome is not known. */
  listUnknown(appUser: string): Promise<{ id: string; user_id: string }[]> {
    return this.db.all(
      this.db.build
        .selectFrom("papaver_agent_approvals")
        .select(["id", "user_id"])
        .where("agent", "=", this.owner)
        .where("user_id", "in", this.#userIds(appUser))
        .where("state", "=", "sent")
        .orderBy("id"),
    );
  }

  async erase(appUser: string): Promise<void> {
    const own = (table: (typeof BY_USER_ID | typeof BY_APP_USER)[number]) =>
      this.db.build.deleteFrom(table).where("agent", "=", this.owner);
    await this.db.batch([
      ...BY_USER_ID.map((table) => own(table).where("user_id", "in", this.#userIds(appUser))),
      ...BY_APP_USER.map((table) => own(table).where("app_user", "=", appUser)),
    ]);
  }

  #userIds(appUser: string) {
    return this.db.build
      .selectFrom("papaver_agent_links")
      .select("user_id")
      .where("agent", "=", this.owner)
      .where("app_user", "=", appUser);
  }
}
