import { type Compilable, type Expression, type SqlBool, sql } from "kysely";
import { randomId } from "../../protocol/ids.ts";
import { MINUTE } from "../../protocol/time.ts";
import { insertIf } from "../database.ts";
import { Store } from "../store.ts";
import type { Tables } from "../tables.ts";
import { ERASED_CHANNEL, type Outcome } from "./operations.ts";
import type { SealedTokens } from "./provider-tokens.ts";

type Condition = Expression<SqlBool>;
type Table = keyof Tables;
type Kind = "grants" | "sessions" | "operations" | "conversations" | "feedback";

export interface Erased {
  counts: Record<Kind, number>;
  /** The provider has still to be told. */
  providerTokens: SealedTokens | undefined;
}

/** The tables whose rows have a client, a User ID and perhaps an account. */
const OWNED = ["papaver_sessions", "papaver_operations", "papaver_conversations", "papaver_feedback"] as const;
/** A Direct Conversation's ID begins with its parent's. A function, since Workers allow no randomness on loading. */
const familyIdLength = (): number => randomId("cnv").length;
const DONE = JSON.stringify({ kind: "done" } satisfies Outcome);
const NOT_DONE = JSON.stringify({
  kind: "refused",
  status: 409,
  code: "not_performed",
  message: "The action did not happen, and its record has been erased.",
} satisfies Outcome);

/**
 * Erases an account's rows, and those that its User IDs made while signed out. Where forgetting a row would let a
 * request count twice, the row stays until it is swept, emptied of the customer.
 */
export class ErasureStore extends Store {
  /** All or nothing. Gives the IDs of the operations without an outcome, if those stand in the way. */
  async erase(account: string, counters: string[], now: number): Promise<Erased | { unsettled: string[] }> {
    const nonce = randomId("erasure");
    const isAccounts = sql<SqlBool>`account = ${account}`;
    const isSignedOut = sql<SqlBool>`account is null and (client_id, user_id) in ${this.#usersOf(account)}`;
    const isTheirs = sql<SqlBool>`(${isAccounts} or ${isSignedOut})`;
    const unsettled = this.#select("papaver_operations", isTheirs).where("lease_until", ">=", 0).select("id");
    const isClear = sql<SqlBool>`not exists ${unsettled}`;
    const won = sql<SqlBool>`exists ${this.#select("papaver_replays", sql`key = ${nonce}`).select("key")}`;

    const isProposed = sql<SqlBool>`state = 'proposed'`;
    // Proposals are deleted later, since they may be all that ties a User ID to the account.
    const withdraw = this.#update("papaver_operations", isTheirs, isProposed, isClear).set({ revision: nonce });

    const [, [passed], standing, tokens, ...rest] = await this.db.batch([
      // A claim that wins its row before this is seen by the next statement, and no later one can win.
      withdraw,
      insertIf(this.db, "papaver_replays", { company: this.owner, key: nonce, expires_at: now }, isClear).returning(
        "key",
      ),
      unsettled.orderBy("id"),
      this.#delete("papaver_provider_tokens", isAccounts, won).returning(["account", "version", "sealed"]),
      // The signed-out rows before the account's, by which they are found.
      ...this.#eraseOwned(isSignedOut, won, nonce, now),
      ...this.#eraseOwned(isAccounts, won, nonce, now),
      ...this.#eraseMessages(nonce),
      ...this.#eraseAccess(account, counters, won),
    ]);
    if (!passed) return { unsettled: standing.map(({ id }) => id) };
    const counts = { grants: 0, sessions: 0, operations: 0, conversations: 0, feedback: 0 };
    for (const { kind } of rest.flat() as { kind: Kind }[]) counts[kind]++;
    return { counts, providerTokens: tokens[0] as SealedTokens | undefined };
  }

  #usersOf(account: string) {
    const sources = ([...OWNED, "papaver_grants"] as const).map((table) =>
      // An ordinary MCP client or a person has no User ID, and nor have the rows of those who were erased before.
      this.#select(table, sql`account = ${account} and user_id <> ''`).select(["client_id", "user_id"]),
    );
    return sources.reduce((all, source) => all.union(source));
  }

  #eraseOwned(isTheirs: Condition, won: Condition, nonce: string, now: number): Compilable[] {
    const sessions = this.#select("papaver_sessions", isTheirs);
    const isJoined = sessions.select("id").where(contains("papaver_browsers.content", sql`papaver_sessions.id`));
    const nobody = { user_id: "", account: null };
    return [
      this.#delete("papaver_session_tokens", sql`session_id in ${sessions.select("id")}`, won),
      this.#delete("papaver_browsers", sql`exists ${isJoined}`, won),
      this.#delete("papaver_feedback", isTheirs, won).returning(tally("feedback")),
      this.#delete("papaver_operations", isTheirs, sql`state = 'proposed'`, won).returning(tally("operations")),
      // A retry of its approval must still learn whether it happened, or the User would be asked to approve it again.
      this.#update("papaver_operations", isTheirs, sql`state = 'settled'`, won)
        .set({
          ...{ ...nobody, session_id: null, channel: ERASED_CHANNEL, action: "", revision: nonce },
          ...{ proposal: '{"input":{},"terms":{}}', approval: null, requester: null, request_key: null },
          outcome: sql`case when outcome like ${`${DONE.slice(0, -1)}%`} then ${DONE} else ${NOT_DONE} end`,
        })
        .returning(tally("operations")),
      // With no member it is never found, and its new version turns away whoever is writing to it.
      this.#update("papaver_conversations", isTheirs, won)
        .set({ ...nobody, client_id: "", family: '{"members":[]}', version: nonce, due_at: null, waiting_since: null })
        .returning(tally("conversations")),
      // 5.5: it has ended, and must not silently start again. As of a minute ago, for a replica whose clock is behind.
      this.#update("papaver_sessions", isTheirs, won)
        .set({
          ...{ account: null, agent_id: null, grant_id: null },
          expires_at: sql`case when expires_at < ${now - MINUTE} then expires_at else ${now - MINUTE} end`,
        })
        .returning(tally("sessions")),
    ];
  }

  #eraseMessages(nonce: string): Compilable[] {
    const erased = this.#select("papaver_conversations", sql`version = ${nonce}`).select("id");
    return [
      this.#delete("papaver_events", sql`substr(conversation_id, 1, ${sql.lit(familyIdLength())}) in ${erased}`),
      // 8.3: the keys stay, so that a retry is not taken for a new request.
      this.#update("papaver_requests", sql`family_id in ${erased}`).set({ digest: "", task: null, response: null }),
    ];
  }

  #eraseAccess(account: string, counters: string[], won: Condition): Compilable[] {
    const isAccounts = sql<SqlBool>`account = ${account}`;
    const ofGrant = sql<SqlBool>`grant_id in ${this.#select("papaver_grants", isAccounts).select("id")}`;
    return [
      // A browser can outlast the record of its Session.
      this.#delete("papaver_browsers", contains("content", `"account":${JSON.stringify(account)}`), won),
      this.#delete("papaver_counters", sql`key in (${sql.join(counters)})`, won),
      // Codes before grants: a redemption that wins its row first has its grant in place for the next statements.
      this.#delete("papaver_codes", isAccounts, won),
      this.#delete("papaver_access_tokens", ofGrant, won),
      this.#delete("papaver_refresh_tokens", ofGrant, won),
      this.#delete("papaver_grants", isAccounts, won).returning(tally("grants")),
    ];
  }

  #select(table: Table, condition: Condition) {
    return this.db.build.selectFrom(table).where(this.#all([condition]));
  }

  #update(table: Table, ...conditions: Condition[]) {
    return this.db.build.updateTable(table).where(this.#all(conditions));
  }

  #delete(table: Table, ...conditions: Condition[]) {
    return this.db.build.deleteFrom(table).where(this.#all(conditions));
  }

  #all(conditions: Condition[]): Condition {
    return sql`company = ${this.owner} and ${sql.join(conditions, sql` and `)}`;
  }
}

/** What a statement returns for each row, so that rows can be counted across the batch. */
function tally(kind: Kind) {
  return sql.lit(kind).as("kind");
}

/** The one way to ask that needs no escapes, heeds case, and is the same in every database. */
function contains(column: string, text: string | Expression<string>): Condition {
  return sql`replace(${sql.ref(column)}, ${text}, '') <> ${sql.ref(column)}`;
}
