import { type Compilable, type Expression, type SqlBool, sql } from "kysely";
import { randomId } from "../../protocol/ids.ts";
import { insertIf } from "../database.ts";
import type { Listener } from "../driver.ts";
import { Store } from "../store.ts";
import { before, type Swept, sweepTables, together } from "../sweep.ts";

export interface Versioned<Family> {
  family: Family;
  version: string;
}

export interface LoggedEvent<Body> {
  conversationId: string;
  seq: number;
  body: Body;
  createdAt: number;
}

export interface AcceptedRequest {
  key: string;
  conversationId: string;
  digest: string;
  /** What is still to be done about it, if anything. */
  task: object | undefined;
}

export interface KeptResponse {
  /** Of the protocol. */
  version: string;
  body: object;
}

/** One step of a conversation. It happens whole or not at all. */
export interface Commit {
  id: string;
  /** The version that it was worked out from, or none for a new conversation. */
  seen: string | undefined;
  family: object & { clientId?: string; userId?: string; account?: { id: string } | undefined };
  dueAt: number | undefined;
  waitingSince: number | undefined;
  expiresAt: number;
  events: LoggedEvent<{ type: string }>[];
  request?: AcceptedRequest | undefined;
  /** By request key: its task's new content, or none once it is done. */
  tasks: ReadonlyMap<string, object | undefined>;
  /** For those who `listen`, if it is committed. */
  notice?: string | undefined;
}

/** Conversations, their append-only event logs, and the requests that they accepted. */
export class ConversationStore extends Store {
  async findFamily<Family>(id: string, now: number): Promise<Versioned<Family> | undefined> {
    const row = await this.db.first(
      this.#families().select(["family", "version"]).where("id", "=", id).where("expires_at", ">", now),
    );
    return row && { family: JSON.parse(row.family), version: row.version };
  }

  /**
   * Of any number of concurrent callers that saw one version, or that accept one request key, one gets `true`. The
   * others change nothing that matters, and must read again.
   */
  async commit(commit: Commit): Promise<boolean> {
    const { id, seen, request, notice } = commit;
    const { build } = this.db;
    const company = this.owner;
    const version = randomId("v");
    const row = build.updateTable("papaver_conversations").where("company", "=", company).where("id", "=", id);
    const locked = seen
      ? sql<SqlBool>`exists ${this.#families().select("id").where("id", "=", id).where("version", "=", version)}`
      : sql<SqlBool>`1 = 1`;
    const won = request
      ? sql<SqlBool>`exists ${this.#requests(request.key).select("key").where("nonce", "=", version)}`
      : locked;
    const columns = {
      family: JSON.stringify(commit.family),
      client_id: commit.family.clientId ?? "",
      user_id: commit.family.userId ?? "",
      account: commit.family.account?.id ?? null,
      due_at: commit.dueAt ?? null,
      waiting_since: commit.waitingSince ?? null,
      expires_at: commit.expiresAt,
    };
    // Worked out only for a row that was written, and at no statement of its own.
    const written = ((notice && this.db.notices?.send(company, notice)) || sql`1`).as("written");
    const results = await this.db.batch([
      ...(seen ? [row.set({ version }).where("version", "=", seen)] : []),
      ...(request ? [this.#accept(id, request, version, locked)] : []),
      ...this.#append(commit, won),
      seen
        ? row.set(columns).where(won).returning(written)
        : insertIf(this.db, "papaver_conversations", { company, id, version, ...columns }, won).returning(written),
    ]);
    return !!results.at(-1)?.length;
  }

  /**
   * The places in `seen` of the conversations that have another version now, are gone, or have an overdue worker. The
   * database compares them, since nearly always there are none, and reading a row for each is most of an idle
   * process's work.
   */
  async listOutdated(seen: readonly (readonly [id: string, version: string])[], now: number): Promise<Set<number>> {
    const list = JSON.stringify(seen);
    const isPostgres = this.db.dialect === "postgres";
    const listed = isPostgres
      ? sql`json_array_elements(${list}::json) with ordinality as seen (value, key)`
      : sql`json_each(${list}) as seen`;
    // The times are not in the condition, where SQLite could prefer their index to the key.
    const isResting = sql`${now} < expires_at and ${now} < coalesce(due_at, expires_at)`;
    const resting = this.#families()
      .select(sql`case when ${isResting} then version end`.as("version"))
      .where("id", "=", sql<string>`seen.value ->> 0`);
    const query = sql<{ key: number }>`select key from ${listed} where coalesce(${resting} <> (value ->> 1), true)`;
    const rows = await this.db.all({ compile: () => query.compile(this.db.build) });
    return new Set(rows.map(({ key }) => (isPostgres ? key - 1 : key)));
  }

  /** Whether this database carries notices between replicas. */
  get canAnnounce(): boolean {
    return !!this.db.notices;
  }

  /** Whether notices are reaching those who `listen`. */
  get isHearing(): boolean {
    return !!this.db.notices?.isLive;
  }

  listen(listener: Listener): (() => void) | undefined {
    return this.db.notices?.listen(this.owner, listener);
  }

  /** Sends a notice without a commit. */
  async announce(text: string): Promise<void> {
    const { notices, build } = this.db;
    if (notices) await this.db.all(build.selectNoFrom(notices.send(this.owner, text).as("sent")));
  }

  async findRequest<Task>(
    key: string,
  ): Promise<
    { conversationId: string; digest: string; task: Task | undefined; response: KeptResponse | undefined } | undefined
  > {
    const row = await this.db.first(this.#requests(key).select(["conversation_id", "digest", "task", "response"]));
    return (
      row && {
        conversationId: row.conversation_id,
        digest: row.digest,
        task: row.task ? JSON.parse(row.task) : undefined,
        response: row.response ? JSON.parse(row.response) : undefined,
      }
    );
  }

  /** The first response to an accepted request is the one that stays, and every caller gets that one. */
  async keepResponse(key: string, response: KeptResponse): Promise<KeptResponse | undefined> {
    const row = await this.db.first(
      this.db.build
        .updateTable("papaver_requests")
        .set({ response: sql<string>`coalesce(response, ${JSON.stringify(response)})` })
        .where("company", "=", this.owner)
        .where("key", "=", key)
        .returning("response"),
    );
    return row?.response ? JSON.parse(row.response) : undefined;
  }

  /** Up to `limit` events of these types in a range of numbers, in order: the first ones, or the latest. */
  async listEvents<Body>(
    conversationId: string,
    range: { from: number; to: number; types: readonly string[]; limit: number; latest?: boolean },
  ): Promise<LoggedEvent<Body>[]> {
    const rows = await this.db.all(
      this.db.build
        .selectFrom("papaver_events")
        .select(["seq", "body", "created_at"])
        .where("company", "=", this.owner)
        .where("conversation_id", "=", conversationId)
        .where("seq", ">=", range.from)
        .where("seq", "<=", range.to)
        .where("type", "in", range.types)
        .orderBy("seq", range.latest ? "desc" : "asc")
        .limit(range.limit),
    );
    const events = rows.map(({ seq, body, created_at }) => ({
      conversationId,
      seq,
      body: JSON.parse(body),
      createdAt: created_at,
    }));
    return range.latest ? events.reverse() : events;
  }

  /** The conversations whose worker is due, or whose wait for a person began, by `time`. Longest waiting first. */
  async listFamilies<Family>(by: "due_at" | "waiting_since", time: number, limit: number): Promise<Family[]> {
    const rows = await this.db.all(this.#families().select("family").where(by, "<=", time).orderBy(by).limit(limit));
    return rows.map(({ family }) => JSON.parse(family));
  }

  /** A request's ID is remembered for as long as its conversation (8.3). */
  async sweep(now: number, keepEventsFor: number): Promise<Swept> {
    const expired = this.#families().select("id").where("expires_at", "<", now);
    const parts = await sweepTables(this.db, this.owner, [
      { table: "papaver_events", key: ["conversation_id", "seq"], where: before("created_at", now - keepEventsFor) },
      { table: "papaver_requests", key: ["key"], where: sql`family_id in ${expired}` },
    ]);
    // Its parts are found by it, so it goes last.
    if (parts.hasMore) return parts;
    const families = { table: "papaver_conversations", key: ["id"], where: before("expires_at", now) } as const;
    return together(parts, await sweepTables(this.db, this.owner, [families]));
  }

  #accept(
    familyId: string,
    { key, conversationId, digest, task }: AcceptedRequest,
    nonce: string,
    locked: Expression<SqlBool>,
  ): Compilable {
    const row = {
      company: this.owner,
      key,
      family_id: familyId,
      conversation_id: conversationId,
      digest,
      nonce,
      task: task ? JSON.stringify(task) : null,
      response: null,
    };
    return insertIf(this.db, "papaver_requests", row, locked).onConflict((conflict) => conflict.doNothing());
  }

  #append({ events, tasks }: Commit, won: Expression<SqlBool>): Compilable[] {
    const company = this.owner;
    return [
      ...events.map(({ conversationId, seq, body, createdAt }) => {
        const row = {
          company,
          conversation_id: conversationId,
          seq,
          type: body.type,
          body: JSON.stringify(body),
          created_at: createdAt,
        };
        return insertIf(this.db, "papaver_events", row, won);
      }),
      ...[...tasks].map(([key, task]) =>
        this.db.build
          .updateTable("papaver_requests")
          .set({ task: task ? JSON.stringify(task) : null })
          .where("company", "=", company)
          .where("key", "=", key)
          .where(won),
      ),
    ];
  }

  #families() {
    return this.db.build.selectFrom("papaver_conversations").where("company", "=", this.owner);
  }

  #requests(key: string) {
    return this.db.build.selectFrom("papaver_requests").where("company", "=", this.owner).where("key", "=", key);
  }
}
