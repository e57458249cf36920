import { Store } from "../store.ts";

export interface StoredSignIn {
  id: string;
  app_user: string;
  sealed: string;
  expires_at: number;
}

/** Sign-ins that wait for the User. */
export class SignInStore extends Store {
  async saveSignIn(signIn: StoredSignIn): Promise<void> {
    await this.db.all(this.db.build.insertInto("papaver_agent_sign_ins").values({ agent: this.owner, ...signIn }));
  }

  findSignIn(id: string, now: number): Promise<StoredSignIn | undefined> {
    return this.db.first(this.#unexpired(now).where("id", "=", id));
  }

  /** Soonest to expire first. */
  listSignIns(appUser: string, now: number): Promise<StoredSignIn[]> {
    return this.db.all(this.#unexpired(now).where("app_user", "=", appUser).orderBy("expires_at"));
  }

  /** Of any number of concurrent callers, one gets `true`, and only it may redeem the code. */
  takeSignIn(id: string, appUser: string): Promise<boolean> {
    return this.db.changes(
      this.db.build
        .deleteFrom("papaver_agent_sign_ins")
        .where("agent", "=", this.owner)
        .where("id", "=", id)
        .where("app_user", "=", appUser)
        .returning("id"),
    );
  }

  #unexpired(now: number) {
    return this.db.build
      .selectFrom("papaver_agent_sign_ins")
      .select(["id", "app_user", "sealed", "expires_at"])
      .where("agent", "=", this.owner)
      .where("expires_at", ">", now);
  }
}
