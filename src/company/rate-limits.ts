import { LRUCache } from "lru-cache";
import { misconfigured } from "../protocol/errors.ts";
import { type Clock, HOUR, MINUTE, SECOND } from "../protocol/time.ts";
import type { TrafficStore, Use } from "../storage/company/traffic.ts";
import type { Count } from "../storage/company/traffic-queries.ts";
import { ProtocolError } from "./http/errors.ts";
import type { Limits } from "./options.ts";

type RateLimit =
  | "requestsPerUser"
  | "requestsPerClient"
  | "unverifiedRequests"
  | "newSessions"
  | "newSignIns"
  | "refreshesPerGrant"
  | "guesses"
  | "codesPerHour";

/** A limit, and whose share of it a request uses. */
export type Allowance = readonly [limit: RateLimit, ...holder: string[]];

const CROWDED =
  "One address has used up limits.newSessions, so new signed-out Sessions from it get 429 for up to a minute. " +
  "All callers count as one unless you pass each one's address to fetch, or set trustProxy behind a proxy. " +
  "If it is a large Agent, raise the limit. This is reported once.";

/** 5.6. Counts are in the database, so they hold across replicas. */
export class RateLimiter {
  readonly #store: TrafficStore;
  readonly #limits: Limits;
  readonly #clock: Clock;
  /** When each exhausted allowance returns. It spares the database the rest of a flood. */
  readonly #exhausted = new LRUCache<string, number>({ maxSize: 10_000, sizeCalculation: () => 1 });
  #reportOnce: ((error: Error) => void) | undefined;

  constructor(store: TrafficStore, limits: Limits, clock: Clock, report: (error: Error) => void) {
    this.#reportOnce = report;
    this.#store = store;
    this.#limits = limits;
    this.#clock = clock;
  }

  /** Whether {@link check} would refuse. */
  isExhausted(allowance: Allowance): boolean {
    return this.#waitFor(allowance) > 0;
  }

  /** Refuses if one of the allowances is already known to be exhausted. It counts nothing. */
  check(...allowances: Allowance[]): void {
    for (const allowance of allowances) {
      const wait = this.#waitFor(allowance);
      if (wait > 0) throw overLimit(this.#limits, allowance[0], wait);
    }
  }

  /** The allowances of one call must all be for a minute, or all for an hour. */
  async spend(...allowances: Allowance[]): Promise<void> {
    this.check(...allowances);
    const window = isHourly(allowances[0]?.[0]) ? HOUR : MINUTE;
    const keys = allowances.map(keyOf);
    this.#noteExhausted(allowances, keys, await this.#store.count(keys, this.#clock(), window));
    // Honest callers may be among those turned away, and only the operator can tell.
    if (allowances.some((allowance) => isSessionsOfAddress(allowance) && this.isExhausted(allowance))) {
      this.#reportOnce?.(misconfigured(CROWDED));
      this.#reportOnce = undefined;
    }
    this.check(...allowances);
  }

  /** Gives false, and counts nothing, if `use` is a replay. The allowances must be for a minute. */
  async spendOnce(use: Use, allowances: readonly Allowance[]): Promise<boolean> {
    this.check(...allowances);
    const keys = allowances.map(keyOf);
    const counts = await this.#store.useAndCount(use, keys, this.#clock());
    if (!counts) return false;
    this.#noteExhausted(allowances, keys, counts);
    this.check(...allowances);
    return true;
  }

  /** For an allowance that is counted elsewhere, and was found to be used up. Gives the refusal. */
  exhaust(allowance: Allowance, until: number): ProtocolError {
    this.#exhausted.set(keyOf(allowance), until);
    return overLimit(this.#limits, allowance[0], Math.max(1, until - this.#clock()));
  }

  #noteExhausted(allowances: readonly Allowance[], keys: string[], counts: Count[]): void {
    for (const { key, count, expires_at } of counts) {
      const [limit] = allowances[keys.indexOf(key)] as Allowance;
      if (count > this.#limits[limit]) this.#exhausted.set(key, expires_at);
    }
  }

  #waitFor(allowance: Allowance): number {
    if (this.#exhausted.size === 0) return 0;
    return (this.#exhausted.get(keyOf(allowance)) ?? 0) - this.#clock();
  }
}

/** The refusal of a rate limit whose allowance returns in `wait` milliseconds. */
export function overLimit(limits: Limits, limit: RateLimit, wait: number): ProtocolError {
  const description = `More than ${limits[limit]} ${isHourly(limit) ? "an hour" : "a minute"} (limit ${limit}).`;
  const headers = { "retry-after": String(Math.ceil(wait / SECOND)) };
  return new ProtocolError("rate_limit", 429, "rate_limited", description, { headers });
}

/** The refusal of a limit on what is under way, which may have room again at any moment. */
export function tooManyAtOnce(state: string, limit: keyof Limits): ProtocolError {
  const headers = { "retry-after": "2" };
  return new ProtocolError("rate_limit", 429, "rate_limited", `${state} (limit ${limit}).`, { headers });
}

/** What each request of a User of a Personal Agent counts against. */
export function userAllowances(clientId: string, userId: string): Allowance[] {
  return [
    ["requestsPerUser", clientId, userId],
    ["requestsPerClient", clientId],
  ];
}

export function keyOf(allowance: Allowance): string {
  return JSON.stringify(allowance);
}

function isSessionsOfAddress([limit, holder]: Allowance): boolean {
  return limit === "newSessions" && holder !== "account";
}

function isHourly(limit: RateLimit | undefined): boolean {
  return limit === "codesPerHour";
}
