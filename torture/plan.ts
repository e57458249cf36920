/** The least that a run must do. Work goes on until every number is reached. */
export interface Plan {
  approvals: number;
  messages: number;
  refreshes: number;
  kills: number;
  restarts: number;
  /** How many work at once. */
  customers: number;
}

export const FULL: Plan = {
  approvals: 10_000,
  messages: 10_000,
  refreshes: 10_000,
  kills: 100,
  restarts: 6,
  customers: 24,
};

export const QUICK: Plan = { approvals: 100, messages: 60, refreshes: 60, kills: 5, restarts: 2, customers: 12 };

export const REPLICAS = 3;

/** The Company's `lifetimes.run`: short, so that the claims of dead replicas lapse while the faults go on. */
export const RUN_SECONDS = 3;

/** Where a SIGKILL is aimed. The replica waits at each but the first, so the aim is exact. */
export const KILL_POINTS = [
  "amid requests",
  "between claim and effect",
  "between effect and record",
  "before a reply",
  "after a reply",
] as const;
export type KillPoint = (typeof KILL_POINTS)[number];
