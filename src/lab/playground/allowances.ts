import { LRUCache } from "lru-cache";
import { HOUR, MINUTE, SECOND } from "../../protocol/time.ts";

/** A new visitor costs only a cookie, so the address has a limit too, with room for a class behind one router. */
const LIMITS = {
  reads: { visitor: 240, address: 2400, window: MINUTE },
  commands: { visitor: 40, address: 300, window: MINUTE },
  checks: { visitor: 10, address: 30, window: HOUR },
} as const;

export type Activity = keyof typeof LIMITS;

/** Counts in fixed windows, in this process. They bound its load, and keep no promise that replicas must share. */
export class Allowances {
  readonly #counts = new LRUCache<string, { used: number; until: number }>({ max: 20_000 });
  readonly #clock: () => number;

  constructor(clock: () => number) {
    this.#clock = clock;
  }

  /** Gives the seconds to wait, or 0 if this one is allowed. Only that is counted. */
  spend(activity: Activity, holders: { visitor: string; address: string }): number {
    const now = this.#clock();
    const limits = LIMITS[activity];
    const shares = (["visitor", "address"] as const).map((kind) => {
      const key = `${activity} ${kind} ${holders[kind]}`;
      const known = this.#counts.get(key);
      return {
        key,
        most: limits[kind],
        ...(known && known.until > now ? known : { used: 0, until: now + limits.window }),
      };
    });
    const until = Math.max(now, ...shares.filter(({ used, most }) => used >= most).map((share) => share.until));
    if (until > now) return Math.ceil((until - now) / SECOND);
    for (const share of shares) this.#counts.set(share.key, { used: share.used + 1, until: share.until });
    return 0;
  }
}
