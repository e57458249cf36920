import { Store } from "../store.ts";

export interface StoredSignIn {
  id: string;
  app_user: string;
  /** One task at most gets to finish a sign-in. An ended one is kept for whoever asks what came of it. */
  state: "pending" | "finishing" | "ended";
  sealed: string;
  /** Nobody may ask the issuer about it before then: another task is asking, or the issuer wants a pause. */
  due_at: number;
  expires_at: number;
}

const COLUMNS = ["id", "app_user", "state", "sealed", "due_at", "expires_at"] as const;

/** Sign-ins that wait for the User. */
export class SignInStore extends Store {
  async saveSignIn(signIn: StoredSignIn): Promise<void> {
    await this.db.all(this.db.build.insertInto("papaver_agent_sign_ins").values({ agent: this.owner, ...signIn }));
  }

  findSignIn(id: string, now: number): Promise<StoredSignIn | undefined> {
    return this.db.first(this.#unexpired(now).where("id", "=", id));
  }

  /** The pending ones, soonest to expire first. */
  listSignIns(appUser: string, now: number): Promise<StoredSignIn[]> {
    return this.db.all(
      this.#unexpired(now).where("app_user", "=", appUser).where("state", "=", "pending").orderBy("expires_at"),
    );
  }

  /** Of any number of concurrent callers, one gets a sign-in that is due, and may ask the issuer `until` then. */
  leaseSignIn(id: string, now: number, until: number): Promise<StoredSignIn | undefined> {
    return this.db.first(
      this.#row(id, "pending")
        .set({ due_at: until })
        .where("due_at", "<=", now)
        .where("expires_at", ">", now)
        .returning(COLUMNS),
    );
  }

  /** Ends the lease that ran `until` then, unless another caller has taken it over. */
  async releaseSignIn(
    id: string,
    until: number,
    next: Pick<StoredSignIn, "sealed" | "due_at" | "expires_at">,
  ): Promise<void> {
    await this.db.all(this.#row(id, "pending").set(next).where("due_at", "=", until));
  }

  /** Of any number of concurrent callers, one gets `true`, and has `until` then to end the sign-in. */
  takeSignIn(id: string, until: number): Promise<boolean> {
    return this.db.changes(this.#row(id, "pending").set({ state: "finishing", expires_at: until }).returning("id"));
  }

  /** Replaces the secrets of a sign-in that was taken with its result. */
  async endSignIn(id: string, sealed: string, keepUntil: number): Promise<void> {
    await this.db.all(this.#row(id, "finishing").set({ state: "ended", sealed, expires_at: keepUntil }));
  }

  #row(id: string, state: StoredSignIn["state"]) {
    return this.db.build
      .updateTable("papaver_agent_sign_ins")
      .where("agent", "=", this.owner)
      .where("id", "=", id)
      .where("state", "=", state);
  }

  #unexpired(now: number) {
    return this.db.build
      .selectFrom("papaver_agent_sign_ins")
      .select(COLUMNS)
      .where("agent", "=", this.owner)
      .where("expires_at", ">", now);
  }
}
