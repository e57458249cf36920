import { DAY, HOUR, MINUTE } from "../../protocol/time.ts";
import type { Database } from "../database.ts";
import { SealedStore } from "../sealed.ts";
import { Store } from "../store.ts";
import { before, type Swept, sweepTables } from "../sweep.ts";
import { AdminStore } from "./admin.ts";
import { BrowserStore } from "./browsers.ts";
import { ConversationStore } from "./conversations.ts";
import { ErasureStore } from "./erasure.ts";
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
/** What names a row, where that is not its hash. */
const KEYS: Partial<Record<keyof typeof GRACE, string>> = {
  papaver_replays: "key",
  papaver_counters: "key",
  papaver_sessions: "id",
  papaver_grants: "id",
};
export const KEEP_FEEDBACK: number = 30 * DAY;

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
  readonly admin: AdminStore;
  readonly erasure: ErasureStore;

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
    this.admin = new AdminStore(db, company);
    this.erasure = new ErasureStore(db, company);
  }

  /** Deletes what nobody can need again. An operation without an outcome has no `forget_at`, and so stays. */
  sweep(now: number): Promise<Swept> {
    return sweepTables(this.db, this.owner, [
      ...Object.entries(GRACE).map(([name, grace]) => {
        const table = name as keyof typeof GRACE;
        return { table, key: [KEYS[table] ?? "hash"], where: before("expires_at", now - grace) };
      }),
      { table: "papaver_operations", key: ["id"], where: before("forget_at", now) },
      { table: "papaver_feedback", key: ["id"], where: before("created_at", now - KEEP_FEEDBACK) },
    ]);
  }
}
