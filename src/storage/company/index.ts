import { DAY, HOUR, MINUTE } from "../../protocol/time.ts";
import type { Database } from "../database.ts";
import { SealedStore } from "../sealed.ts";
import { Store } from "../store.ts";
import { BrowserStore } from "./browsers.ts";
import { ConversationStore } from "./conversations.ts";
import { GrantStore } from "./grants.ts";
import { OperationStore } from "./operations.ts";
import { ProviderTokenStore } from "./provider-tokens.ts";
import { SessionTokenStore } from "./session-tokens.ts";
import { SessionStore } from "./sessions.ts";
import { SignInStore } from "./sign-ins.ts";
import { TrafficStore } from "./traffic.ts";

/** How long each kind of row outlives its expiry. */
export const GRACE = {
  // Another replica's clock may be behind ours, and still accept the JWT.
  papaver_replays: MINUTE,
  papaver_counters: 0,
  // 5.5: an ended Session is remembered, so that it does not silently start again.
  papaver_sessions: 7 * DAY,
  // So that a late poll is told that its sign-in expired, and not that it is unknown.
  papaver_codes: HOUR,
  papaver_access_tokens: 0,
  papaver_session_tokens: 0,
  papaver_refresh_tokens: 0,
  papaver_grants: 0,
  papaver_browsers: 0,
} as const;

/** All that one Company stores. */
export class CompanyStore extends Store {
  readonly sealed: SealedStore;
  readonly traffic: TrafficStore;
  readonly sessions: SessionStore;
  readonly sessionTokens: SessionTokenStore;
  readonly grants: GrantStore;
  readonly signIns: SignInStore;
  readonly providerTokens: ProviderTokenStore;
  readonly browsers: BrowserStore;
  readonly conversations: ConversationStore;
  readonly operations: OperationStore;

  constructor(db: Database, company: string) {
    super(db, company);
    this.sealed = new SealedStore(db, company);
    this.traffic = new TrafficStore(db, company);
    this.sessions = new SessionStore(db, company);
    this.sessionTokens = new SessionTokenStore(db, company);
    this.grants = new GrantStore(db, company);
    this.signIns = new SignInStore(db, company);
    this.providerTokens = new ProviderTokenStore(db, company);
    this.browsers = new BrowserStore(db, company);
    this.conversations = new ConversationStore(db, company);
    this.operations = new OperationStore(db, company);
  }

  /** Deletes what nobody can need again. Each table is swept by itself, so that no lock is held across them. */
  async sweep(now: number): Promise<void> {
    const { build } = this.db;
    for (const [table, grace] of Object.entries(GRACE) as [keyof typeof GRACE, number][]) {
      await this.db.all(
        build
          .deleteFrom(table)
          .where("company", "=", this.owner)
          .where("expires_at", "<", now - grace),
      );
    }
    await this.db.all(
      build.deleteFrom("papaver_operations").where("company", "=", this.owner).where("forget_at", "<", now),
    );
  }
}
