import { type SqlBool, sql } from "kysely";
import { DAY } from "../../protocol/time.ts";
import type { Database } from "../database.ts";
import { SealedStore } from "../sealed.ts";
import { Store } from "../store.ts";
import { before, sweepTables } from "../sweep.ts";
import { ApprovalStore } from "./approvals.ts";
import { HeldConversationStore } from "./conversations.ts";
import { UserErasureStore } from "./erasure.ts";
import { HeldGrantStore } from "./grants.ts";
import { KeyStore } from "./keys.ts";
import { AFTER_VISIT_PREFIX, LinkStore, VISIT_PREFIX } from "./links.ts";
import { SessionTokenStore } from "./session-tokens.ts";
import { SignInStore } from "./sign-ins.ts";

/** All that one Agent stores. Whatever is secret or personal arrives here sealed. */
export class AgentStore extends Store {
  readonly sealed: SealedStore;
  readonly keys: KeyStore;
  readonly links: LinkStore;
  readonly sessionTokens: SessionTokenStore;
  readonly grants: HeldGrantStore;
  readonly signIns: SignInStore;
  readonly approvals: ApprovalStore;
  readonly conversations: HeldConversationStore;
  readonly erasure: UserErasureStore;

  constructor(db: Database, agent: string) {
    super(db, agent);
    this.sealed = new SealedStore(db, agent);
    this.keys = new KeyStore(db, agent);
    this.links = new LinkStore(db, agent);
    this.sessionTokens = new SessionTokenStore(db, agent);
    this.grants = new HeldGrantStore(db, agent);
    this.signIns = new SignInStore(db, agent);
    this.approvals = new ApprovalStore(db, agent);
    this.conversations = new HeldConversationStore(db, agent);
    this.erasure = new UserErasureStore(db, agent);
  }

  /** Deletes what nobody can need again. A User's approval whose outcome is unknown is never swept. */
  async sweep(now: number): Promise<void> {
    // A range, since `like` uses no index in every collation.
    const isOldVisit = sql<SqlBool>`user_id > ${VISIT_PREFIX} and user_id < ${AFTER_VISIT_PREFIX}
      and created_at < ${now - DAY}`;
    await sweepTables(this.db, this.owner, [
      { table: "papaver_agent_sign_ins", key: ["id"], where: before("expires_at", now) },
      { table: "papaver_agent_approvals", key: ["id"], where: before("forget_at", now) },
      { table: "papaver_agent_conversations", key: ["user_id", "id"], where: before("forget_at", now) },
      { table: "papaver_agent_approvals", key: ["id"], where: isOldVisit },
      { table: "papaver_agent_instructions", key: ["id"], where: isOldVisit },
    ]);
  }
}
