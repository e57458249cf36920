import { createHash, randomUUID } from "node:crypto";
import type { Caller, TraceEvent } from "papaver/company";
import { DAY } from "../../protocol/time.ts";
import type { Sql } from "../../storage/sql.ts";
import type { SiteOptions } from "../site.ts";
import type { Tables } from "../tables.ts";
import { copyOf } from "./accounts.ts";
import { apply, type Entry, NOBODY, type SessionTrace, type Traces, unowned } from "./session-trace.ts";

const MAX_SHOWN = 10;
const MAX_SESSIONS = 2000;
const DELAY_MILLISECONDS = 250;
const SIGN_IN = "sign-in ";

/** Keeps the steps of every Session, and shows them to the copy whose account the Session comes to use. */
export class SessionLog {
  readonly #db: Sql<Tables>;
  readonly #store: string;
  readonly #options: SiteOptions;
  #pending = new Map<string, Entry[]>();
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> = Promise.resolve();

  constructor(db: Sql<Tables>, store: string, options: SiteOptions) {
    this.#db = db;
    this.#store = store;
    this.#options = options;
  }

  record(event: TraceEvent): void {
    const { sessionId, signIn } = event;
    if (sessionId) this.#add(sessionId, { event });
    else if (signIn) {
      const { clientId, account } = signIn;
      // 5.3: a sign-in names no Session, and serves many. So it is kept apart, and no guess ties it to one.
      const id = SIGN_IN + createHash("sha256").update(`${account} ${clientId}`).digest("hex");
      this.#add(id, { copy: copyOf(account) });
      this.#add(id, { event: { ...event, clientId } });
    }
  }

  notice({ session, account }: Caller): void {
    if (session && account) this.#add(session.id, { copy: copyOf(account) });
  }

  async of(copy: string): Promise<Traces> {
    await this.flush();
    return { sessions: await this.#latest(copy, "not like"), signIns: await this.#latest(copy, "like") };
  }

  async #latest(copy: string, isSignIn: "like" | "not like"): Promise<SessionTrace[]> {
    const rows = await this.#db.all(
      this.#db.build
        .selectFrom("lab_sessions")
        .select("steps")
        .where((row) => row.and({ store: this.#store, copy }))
        .where("id", isSignIn, `${SIGN_IN}%`)
        .where("used_at", ">", this.#options.clock() - DAY)
        .orderBy("used_at", "desc")
        .limit(MAX_SHOWN),
    );
    return rows.map((row): SessionTrace => JSON.parse(row.steps)).filter(({ steps }) => steps.length > 0);
  }

  /** No request waits for its trace: steps are gathered, and written a moment later. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#writing = this.#writing.then(() => this.#write()).catch(this.#options.onError);
    return this.#writing;
  }

  #add(id: string, entry: Entry): void {
    const entries = this.#pending.get(id) ?? [];
    entries.push(entry);
    this.#pending.set(id, entries);
    this.#timer ??= setTimeout(() => this.flush(), DELAY_MILLISECONDS).unref();
  }

  async #write(): Promise<void> {
    const pending = this.#pending;
    if (pending.size === 0) return;
    this.#pending = new Map();
    // A write fails only because another replica's succeeded, so this ends.
    for (const [id, entries] of pending) while (!(await this.#append(id, entries)));
    await this.#sweep("=");
    await this.#sweep("!=");
  }

  async #append(id: string, entries: Entry[]): Promise<boolean> {
    const { build } = this.#db;
    const key = { store: this.#store, id };
    const found = build.selectFrom("lab_sessions").select(["copy", "steps", "revision"]);
    const row = await this.#db.first(found.where((each) => each.and(key)));
    const before = row ? { copy: row.copy, trace: JSON.parse(row.steps) } : unowned("");
    const { copy, trace } = entries.reduce(apply, before);
    const next = { copy, steps: JSON.stringify(trace), revision: randomUUID(), used_at: this.#options.clock() };
    return this.#db.changes(
      build
        .insertInto("lab_sessions")
        .values({ ...key, ...next })
        .onConflict((conflict) =>
          conflict
            .columns(["store", "id"])
            .doUpdateSet(next)
            .where("lab_sessions.revision", "=", row?.revision ?? ""),
        )
        .returning("id"),
    );
  }

  /** Sessions that never signed in are counted apart, so that many of them push out no visitor's own. */
  async #sweep(isNobodys: "=" | "!="): Promise<void> {
    const { build } = this.#db;
    const kind = build.selectFrom("lab_sessions").where("store", "=", this.#store).where("copy", isNobodys, NOBODY);
    const surplus = kind.select("id").orderBy("used_at", "desc").limit(MAX_SESSIONS).offset(MAX_SESSIONS);
    await this.#db.all(
      build
        .deleteFrom("lab_sessions")
        .where("store", "=", this.#store)
        .where((row) => row.or([row("used_at", "<=", this.#options.clock() - DAY), row("id", "in", surplus)])),
    );
  }
}
