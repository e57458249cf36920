import { randomUUID } from "node:crypto";
import type { Caller, TraceEvent } from "papaver/company";
import type { Sql } from "../../storage/sql.ts";
import type { SiteOptions } from "../site.ts";
import { copyOf } from "./accounts.ts";
import { DAY } from "./dates.ts";
import type { Tables } from "./tables.ts";

const MAX_STEPS = 100;
const MAX_SHOWN = 10;
const MAX_SESSIONS = 2000;
const DELAY_MILLISECONDS = 250;
const NOBODY = "";

export type Step = Pick<TraceEvent, "at" | "step" | "section" | "ok" | "message">;

/** The latest steps of one Session, oldest first. `dropped` counts those before them. */
export interface SessionTrace {
  clientId: string;
  dropped: number;
  steps: Step[];
}

type Entry = { event: TraceEvent } | { copy: string };
type Owned = { copy: string; trace: SessionTrace };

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
    if (event.sessionId) this.#add(event.sessionId, { event });
  }

  notice({ session, account }: Caller): void {
    if (session && account) this.#add(session.id, { copy: copyOf(account) });
  }

  /** Most recently used first. */
  async of(copy: string): Promise<SessionTrace[]> {
    await this.flush();
    const rows = await this.#db.all(
      this.#db.build
        .selectFrom("store_sessions")
        .select("steps")
        .where((row) => row.and({ store: this.#store, copy }))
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
    const found = build.selectFrom("store_sessions").select(["copy", "steps", "revision"]);
    const row = await this.#db.first(found.where((each) => each.and(key)));
    const before = row ? { copy: row.copy, trace: JSON.parse(row.steps) } : unowned("");
    const { copy, trace } = entries.reduce(apply, before);
    const next = { copy, steps: JSON.stringify(trace), revision: randomUUID(), used_at: this.#options.clock() };
    return this.#db.changes(
      build
        .insertInto("store_sessions")
        .values({ ...key, ...next })
        .onConflict((conflict) =>
          conflict
            .columns(["store", "id"])
            .doUpdateSet(next)
            .where("store_sessions.revision", "=", row?.revision ?? ""),
        )
        .returning("id"),
    );
  }

  /** Sessions that never signed in are counted apart, so that many of them push out no visitor's own. */
  async #sweep(isNobodys: "=" | "!="): Promise<void> {
    const { build } = this.#db;
    const kind = build.selectFrom("store_sessions").where("store", "=", this.#store).where("copy", isNobodys, NOBODY);
    const surplus = kind.select("id").orderBy("used_at", "desc").limit(MAX_SESSIONS).offset(MAX_SESSIONS);
    await this.#db.all(
      build
        .deleteFrom("store_sessions")
        .where("store", "=", this.#store)
        .where((row) => row.or([row("used_at", "<=", this.#options.clock() - DAY), row("id", "in", surplus)])),
    );
  }
}

function unowned(clientId: string): Owned {
  return { copy: NOBODY, trace: { clientId, dropped: 0, steps: [] } };
}

function apply({ copy, trace }: Owned, entry: Entry): Owned {
  if ("copy" in entry) {
    // A Session that moves on to another copy takes nothing of the first one along.
    const isMoving = copy !== NOBODY && copy !== entry.copy;
    return { copy: entry.copy, trace: isMoving ? unowned(trace.clientId).trace : trace };
  }
  const { at, step, section, ok, message, clientId = trace.clientId } = entry.event;
  const steps = [...trace.steps, { at, step, section, ok, message }];
  const dropped = trace.dropped + Math.max(0, steps.length - MAX_STEPS);
  return { copy, trace: { clientId, dropped, steps: steps.slice(-MAX_STEPS) } };
}
