export const CONNECTIONS = 32;

export interface Plan {
  /** Who make the requests, in turn. A round has no more requests than this, so nobody has two under way. */
  users: number;
  /** The Sessions and sign-ins in the large database of `growth`. */
  stored: number;
  /** Requests that each side answers before anything counts. */
  warmUp: number;
  /** Of one side in one round. */
  requests: number;
  /** Rounds go on for this long, times the number of pairs. There are at least three. */
  seconds: number;
  /** No more of either begins once the process is this many seconds old, which includes any build. */
  deadlines?: { warmUp: number; rounds: number };
}

export const FULL: Plan = { users: 1000, stored: 1_000_000, warmUp: 10_000, requests: 1000, seconds: 20 };
export const QUICK: Plan = { ...FULL, warmUp: 4000, requests: 250, seconds: 5, deadlines: { warmUp: 25, rounds: 42 } };
