import type { Agent } from "./agent.ts";
import type { Dice } from "./dice.ts";
import type { Endpoints } from "./discovery.ts";
import type { Findings } from "./findings.ts";
import type { Fleet } from "./fleet.ts";
import type { Ledger } from "./ledger.ts";
import type { Network } from "./network.ts";
import type { Plan } from "./plan.ts";

/** The parts of one run. */
export interface World {
  plan: Plan;
  dice: Dice;
  findings: Findings;
  ledger: Ledger;
  fleet: Fleet;
  network: Network;
  agent: Agent;
  endpoints: Endpoints;
  /** Aborted when the run cannot go on. */
  signal: AbortSignal;
}
