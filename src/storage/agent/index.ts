import { DAY } from "../../protocol/time.ts";
import type { Database } from "../database.ts";
import { SealedStore } from "../sealed.ts";
import { Store } from "../store.ts";
import { ApprovalStore } from "./approvals.ts";
import { HeldConversationStore } from "./conversations.ts";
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
  }

  /** Deletes what nobody can need again. A User's approval whose outcome is unknown is never swept. */
  async sweep(now: number): Promise<void> {
    const { build } = this.db;
    await this.db.all(
      build.deleteFrom("papaver_agent_sign_ins").where("agent", "=", this.owner).where("expires_at", "<", now),
    );
    await this.db.all(
      build.deleteFrom("papaver_agent_approvals").where("agent", "=", this.owner).where("forget_at", "<", now),
    );
    await this.conversations.sweep(now);
    for (const table of ["papaver_agent_approvals", "papaver_agent_instructions"] as const) {
      // A range, since `like` uses no index in every collation.
      await this.db.all(
        build
          .deleteFrom(table)
          .where("agent", "=", this.owner)
          .where("user_id", ">", VISIT_PREFIX)
          .where("user_id", "<", AFTER_VISIT_PREFIX)
          .where("created_at", "<", now - DAY),
      );
    }
  }
}
