import { sql } from "kysely";
import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import type { Consent } from "./grants.ts";

type Row = Tables["papaver_codes"];

/** A sign-in that is under way. `content` is what was asked for while it is pending, and then what was allowed. */
export interface StoredSignIn<Content> {
  hash: string;
  state: Row["state"];
  clientId: string;
  content: Content;
  isRedeemed: boolean;
  expiresAt: number;
}

/** Sign-ins of several steps: pushed requests, Device Sign-In and one-time codes. `GrantStore.redeemCode` ends them. */
export class SignInStore extends Store {
  /** Gives false, and stores nothing, if `userCode` is taken. */
  openSignIn(hash: string, clientId: string, request: object, expiresAt: number, userCode?: string): Promise<boolean> {
    const counters = { attempts: 0, polled_at: 0, expires_at: expiresAt };
    const content = { client_id: clientId, consent: JSON.stringify(request), user_code: userCode ?? null };
    return this.db.changes(
      this.db.build
        .insertInto("papaver_codes")
        .values({ company: this.owner, hash, state: "pending", ...content, ...counters })
        .onConflict((conflict) => conflict.doNothing())
        .returning("hash"),
    );
  }

  /** It may have expired. */
  async findSignIn<Content>(by: "hash" | "user_code", value: string): Promise<StoredSignIn<Content> | undefined> {
    const row = await this.db.first(
      this.db.build.selectFrom("papaver_codes").selectAll().where("company", "=", this.owner).where(by, "=", value),
    );
    if (!row) return undefined;
    const { hash, state, client_id: clientId, expires_at: expiresAt } = row;
    return { hash, state, clientId, content: JSON.parse(row.consent), isRedeemed: row.grant_id !== null, expiresAt };
  }

  /** Approves a pending sign-in, or without `consent` denies it. Of any number of concurrent callers, one gets `true`. */
  decideSignIn(hash: string, consent: Consent | undefined, now: number): Promise<boolean> {
    const decision = consent && {
      state: "approved" as const,
      account: consent.account,
      consent: JSON.stringify(consent),
    };
    return this.db.changes(
      this.#unexpired(hash, now)
        .set(decision ?? { state: "denied" })
        .where("state", "=", "pending"),
    );
  }

  /** Gives a pushed request, the first time that it is opened, long enough for the customer to log in. */
  async extendOnce(hash: string, now: number, expiresAt: number): Promise<void> {
    await this.db.all(this.#unexpired(hash, now).set({ attempts: 1, expires_at: expiresAt }).where("attempts", "=", 0));
  }

  /** Records a poll, and gives whether the one before it was at `notAfter` or earlier. */
  recordPoll(hash: string, now: number, notAfter: number): Promise<boolean> {
    return this.db.changes(this.#unexpired(hash, now).set({ polled_at: now }).where("polled_at", "<=", notAfter));
  }

  /** Counts a guess before it is checked, so that parallel guesses get no more turns. Gives its number. */
  async countAttempt(hash: string, now: number): Promise<number | undefined> {
    const counted = this.#unexpired(hash, now).set({ attempts: sql`attempts + 1` }).returning("attempts");
    return (await this.db.first(counted))?.attempts;
  }

  /** Ends a sign-in that has had its last guess, so that it stays failed once it would have expired. */
  async failSignIn(hash: string, now: number): Promise<void> {
    await this.db.all(this.#unexpired(hash, now).set({ state: "denied" }));
  }

  #unexpired(hash: string, now: number) {
    return this.db.build
      .updateTable("papaver_codes")
      .where("company", "=", this.owner)
      .where("hash", "=", hash)
      .where("expires_at", ">", now)
      .returning("hash");
  }
}
