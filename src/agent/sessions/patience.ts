import { LRUCache } from "lru-cache";
import type { Reply } from "../../net/network.ts";
import { type Clock, DAY, parseRetryAfter, SECOND, sleep } from "../../protocol/time.ts";
import type { Limits } from "../options.ts";

const MAX_BACKOFFS = 2;
const FIRST_BACKOFF = 200;
/** A timer may fire a little early, and `Retry-After` is a minimum. */
const TIMER_SLACK = 5;
/** Each wait costs at least this much patience, so that `Retry-After: 0` cannot make a loop. */
const LEAST_COST = SECOND;

/** How long one call may still wait, over all its retries. */
export class Patience {
  #left: number;
  #backoffs = 0;

  constructor({ waitSeconds }: Limits) {
    this.#left = waitSeconds * SECOND;
  }

  /** Waits as long as the peer asked, or gives false at once if that is too long. */
  async wait(milliseconds: number): Promise<boolean> {
    if (milliseconds > this.#left) return false;
    this.#left -= Math.max(milliseconds, LEAST_COST);
    await sleep(milliseconds + TIMER_SLACK);
    return true;
  }

  /** Waits longer each time, where the peer did not say how long. */
  async backOff(): Promise<boolean> {
    if (this.#backoffs === MAX_BACKOFFS) return false;
    return this.wait(FIRST_BACKOFF * 2 ** this.#backoffs++ * (0.5 + Math.random()));
  }
}

/** Asks `check` again and again until it gives something, for at most `milliseconds`. */
export async function poll<Found>(
  milliseconds: number,
  check: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  for (let waited = 0, pause = 10; ; waited += pause, pause = Math.min(2 * pause, 250)) {
    const found = await check();
    if (found !== undefined || waited >= milliseconds) return found;
    await sleep(pause);
  }
}

/** 5.6: remembers each `Retry-After`, so that it binds a later call too, and not only the one that was told. */
export class Holds {
  readonly #clock: Clock;
  readonly #until = new LRUCache<string, number>({ maxSize: 2_000_000, sizeCalculation: (_, key) => key.length + 100 });

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Gives how long the reply asks us to wait, if it does. */
  note(key: string, reply: Reply): number | undefined {
    const asked = [429, 503].includes(reply.status)
      ? parseRetryAfter(reply.headers.get("retry-after"), this.#clock())
      : undefined;
    if (asked !== undefined) this.#until.set(key, this.#clock() + Math.min(asked, 365 * DAY));
    return asked;
  }

  /** Waits out a hold. If that would take too long, gives the milliseconds that are left of it. */
  async waitOut(key: string, patience: Patience): Promise<number | undefined> {
    const until = this.#until.get(key);
    if (until === undefined) return undefined;
    const left = until - this.#clock();
    if (left > 0 && !(await patience.wait(left))) return left;
    if (this.#until.get(key) === until) this.#until.delete(key);
    return undefined;
  }
}
