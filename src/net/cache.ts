import { LRUCache } from "lru-cache";
import { SharedWork } from "../protocol/shared-work.ts";
import { type Clock, DAY, MINUTE, parseHttpDate, SECOND } from "../protocol/time.ts";
import { readFreshness } from "./freshness.ts";
import type { Reply } from "./network.ts";

const DEFAULT_FRESHNESS = 5 * MINUTE;
export const FAILURE_FRESHNESS: number = 5 * SECOND;

/** A value, and the replies that it was made from. They decide how long it is kept and what it weighs. */
export interface Loaded<Value> {
  value: Value;
  replies: readonly Reply[];
  /** In milliseconds, where the content says so itself. It takes the place of what the headers say. */
  freshFor?: number | undefined;
}

interface Entry<Value> {
  outcome: { value: Value } | { error: unknown };
  staleAt: number;
}

export interface CacheOptions {
  clock: Clock;
  maxEntries: number;
  maxBytes: number;
  /** Which failures to remember for a few seconds, so that a broken peer is not asked again by every request. */
  remembers?: (error: unknown) => boolean;
}

/** Holds what was made from peers' documents. Callers that ask at the same time share one load. */
export class DocumentCache<Value> {
  readonly #options: CacheOptions;
  readonly #entries: LRUCache<string, Entry<Value>>;
  readonly #loading = new SharedWork<Value>();

  constructor(options: CacheOptions) {
    this.#options = options;
    this.#entries = new LRUCache({ maxSize: options.maxBytes });
  }

  /** Whether {@link get} would answer without starting a load. */
  has(key: string): boolean {
    return this.#loading.has(key) || !!this.#fresh(key);
  }

  /** Whether it holds a value for the key, even a stale one. */
  knows(key: string): boolean {
    return "value" in (this.#entries.peek(key)?.outcome ?? {});
  }

  async get(key: string, load: () => Promise<Loaded<Value>>): Promise<Value> {
    const outcome = this.#fresh(key)?.outcome;
    if (!outcome) return this.reload(key, load);
    if ("error" in outcome) throw outcome.error;
    return outcome.value;
  }

  /** Loads again. A fresh value stays in use meanwhile, and also if this fails. */
  reload(key: string, load: () => Promise<Loaded<Value>>): Promise<Value> {
    return this.#loading.run(key, () => this.#load(key, load));
  }

  async #load(key: string, load: () => Promise<Loaded<Value>>): Promise<Value> {
    try {
      const { value, replies, freshFor } = await load();
      const size = replies.reduce((sum, reply) => sum + reply.text.length, 0);
      const now = this.#options.clock();
      const freshness = freshFor ?? Math.min(...replies.map((reply) => freshnessOf(reply.headers, now)));
      // At least a minute: a peer must not be able to make us fetch for every request.
      this.#keep(key, { value }, Math.max(MINUTE, Math.min(DAY, freshness)), size);
      return value;
    } catch (error) {
      if (!this.#fresh(key) && this.#options.remembers?.(error)) this.#keep(key, { error }, FAILURE_FRESHNESS, 0);
      throw error;
    }
  }

  #keep(key: string, outcome: Entry<Value>["outcome"], freshness: number, bytes: number): void {
    const { clock, maxBytes, maxEntries } = this.#options;
    // A floor on the size bounds the number of entries, and allocates nothing for those that never come.
    const size = Math.max(bytes, Math.ceil(maxBytes / maxEntries));
    this.#entries.set(key, { outcome, staleAt: clock() + freshness }, { size });
  }

  #fresh(key: string): Entry<Value> | undefined {
    const entry = this.#entries.get(key);
    return entry && entry.staleAt > this.#options.clock() ? entry : undefined;
  }
}

/** RFC 9111 §4.2.1. */
function freshnessOf(headers: Headers, now: number): number {
  const { forbidsReuse, maxAge, age } = readFreshness(headers);
  if (forbidsReuse) return 0;
  return Math.min(DAY, maxAge ?? untilExpiry(headers, now) ?? DEFAULT_FRESHNESS) - age;
}

/** Without a `Date` the time of arrival counts, and an `Expires` that is no date is in the past (RFC 9111 §5.3). */
function untilExpiry(headers: Headers, now: number): number | undefined {
  const expires = headers.get("expires");
  if (expires === null) return undefined;
  const date = parseHttpDate(headers.get("date") ?? "");
  return parseHttpDate(expires) - (Number.isNaN(date) ? now : date) || 0;
}
