import { type RawBuilder, sql } from "kysely";
import { randomId } from "../protocol/ids.ts";
import { MINUTE, SECOND, within } from "../protocol/time.ts";
import type { Driver, Listener, Notices } from "./driver.ts";
import { ignore, type PostgresPool } from "./postgres-pool.ts";

/** The part of a `pg` Client that listens. */
interface Client {
  connect(): Promise<unknown>;
  query(text: string): Promise<unknown>;
  on(event: "error" | "end", listener: () => void): unknown;
  on(event: "notification", listener: (notification: { payload?: string }) => void): unknown;
  end(): Promise<void>;
  connection?: { stream?: { destroy?(): void } };
}

const CHANNEL = "papaver";
/** An Agent's held reads follow one another, and should not cost a new connection each. */
const LINGER = 2 * SECOND;
/** A connection can die without a word, so it is tried this often. */
const PROBE_INTERVAL = 10 * SECOND;
const PATIENCE = 3 * SECOND;

/** LISTEN and NOTIFY for one storage, on one connection that is open only while somebody listens. */
export class PostgresNotices implements Notices {
  isLive = false;
  readonly #driver: Driver;
  readonly #getPool: () => Promise<PostgresPool>;
  readonly #schema: string;
  /** By address, which is the first line of a payload. */
  readonly #listeners = new Map<string, Set<Listener>>();
  /** Set while the connection is wanted. */
  #running: AbortController | undefined;
  #lingering: ReturnType<typeof setTimeout> | undefined;
  #isClosed = false;

  constructor(driver: Driver, getPool: () => Promise<PostgresPool>, schema: string) {
    this.#driver = driver;
    this.#getPool = getPool;
    this.#schema = schema;
  }

  send(topic: string, text: string): RawBuilder<unknown> {
    return sql`pg_notify(${CHANNEL}, ${`${this.#schema} ${topic}\n${text}`})`;
  }

  listen(topic: string, listener: Listener): () => void {
    const address = `${this.#schema} ${topic}`;
    const listeners = this.#listeners.get(address) ?? new Set();
    this.#listeners.set(address, listeners.add(listener));
    clearTimeout(this.#lingering);
    if (!this.#running && !this.#isClosed) {
      this.#running = new AbortController();
      void this.#keepListening(this.#running.signal);
    }
    return () => {
      if (!listeners.delete(listener) || listeners.size > 0) return;
      this.#listeners.delete(address);
      if (this.#listeners.size === 0 && this.#running) this.#lingering = setTimeout(() => this.#stop(), LINGER);
    };
  }

  close(): void {
    this.#isClosed = true;
    this.#stop();
  }

  #stop(): void {
    clearTimeout(this.#lingering);
    this.#running?.abort();
    this.#running = undefined;
    this.isLive = false;
  }

  async #keepListening(stopped: AbortSignal): Promise<void> {
    for (let failures = 0; !stopped.aborted; ) {
      const ending = await this.#listenOnce(stopped).catch(() => "failed" as const);
      failures = ending === "lost" ? 0 : failures + 1;
      await pause(ending === "deaf" ? MINUTE : Math.min(100 * 2 ** failures, 2 * SECOND), stopped);
    }
  }

  /** The life of one connection. "deaf" is one that works and hears nothing, as behind a transaction-mode pooler. */
  async #listenOnce(stopped: AbortSignal): Promise<"lost" | "deaf" | "failed"> {
    const client = clientBeside(await this.#getPool());
    if (!client || stopped.aborted) return "deaf";
    const lost = new AbortController();
    const over = AbortSignal.any([stopped, lost.signal]);
    let onProbe: (payload: string) => void = ignore;
    client.on("error", () => lost.abort());
    client.on("end", () => lost.abort());
    client.on("notification", ({ payload = "" }) => {
      if (over.aborted) return;
      onProbe(payload);
      this.#deliver(payload);
    });
    /** It is sent through the pool, since a pooler may well hand a connection its own notification. */
    const hearsProbe = async (): Promise<boolean> => {
      const probe = randomId("probe");
      const heard = new Promise<true>((resolve) => {
        onProbe = (payload) => payload === probe && resolve(true);
      });
      await this.#driver.query({ sql: "select pg_notify($1, $2)", parameters: [CHANNEL, probe] });
      return !!(await within(PATIENCE, heard, over)) && !over.aborted;
    };
    try {
      const listening = client.connect().then(() => client.query(`listen ${CHANNEL}`));
      if (!(await within(PATIENCE, listening, over))) return "failed";
      if (!(await hearsProbe())) return over.aborted ? "failed" : "deaf";
      this.isLive = true;
      for (const listeners of this.#listeners.values()) for (const listener of listeners) listener.catchUp();
      do await pause(PROBE_INTERVAL, over);
      while (!over.aborted && (await hearsProbe()));
      return "lost";
    } finally {
      // Once stopped, the flag is the next connection's.
      if (!stopped.aborted) this.isLive = false;
      lost.abort();
      // A server that hangs never answers the goodbye.
      void within(SECOND, client.end().catch(ignore)).then(() => client.connection?.stream?.destroy?.());
    }
  }

  #deliver(payload: string): void {
    const end = payload.indexOf("\n");
    if (end < 0) return;
    for (const listener of this.#listeners.get(payload.slice(0, end)) ?? []) listener.hear(payload.slice(end + 1));
  }
}

/** With the pool's settings but outside its count, so that it neither starves the pool nor holds up its `end`. */
function clientBeside(pool: PostgresPool): Client | undefined {
  const { Client, options } = pool as { Client?: new (options: object) => Client; options?: object };
  return typeof Client === "function" && options ? new Client(options) : undefined;
}

function pause(milliseconds: number, signal: AbortSignal): Promise<unknown> {
  return within(milliseconds, new Promise(ignore), signal);
}
