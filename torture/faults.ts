import { setTimeout as sleep } from "node:timers/promises";
import type { Postgres } from "../scripts/postgres.ts";
import { KILL_POINTS, type KillPoint, type Plan } from "./plan.ts";
import type { World } from "./world.ts";

/** How long a fault waits for its moment before it counts as missed. */
const AIM_FOR = 30_000;

type Fault = KillPoint | "clean" | "crash";

/** Each kind in turn, with the share of the work that is done before it. */
function schedule({ kills, restarts }: Plan): [number, Fault][] {
  const spread = (count: number, kinds: readonly Fault[]): [number, Fault][] =>
    Array.from({ length: count }, (_, index) => [(index + 1) / (count + 1), kinds[index % kinds.length] as Fault]);
  return [...spread(kills, KILL_POINTS), ...spread(restarts, ["crash", "clean"])].sort(([a], [b]) => a - b);
}

/** Spreads the plan's faults over the work. A fault counts only if it lands on work in flight. */
export async function injectFaults(world: World, database: Postgres, progress: () => number): Promise<void> {
  const { plan, fleet, findings, signal } = world;
  const dice = world.dice.of("faults");
  for (const [due, fault] of schedule(plan)) {
    const isRestart = fault === "clean" || fault === "crash";
    if (!isRestart) await fleet.prepareSpare();
    while (progress() < due) await sleep(10, undefined, { signal });
    await sleep(dice.below(50));
    if (isRestart) {
      if (!(await until(world, () => fleet.serving.some(({ inFlight }) => inFlight > 0)))) continue;
      await (fault === "crash" ? database.crash() : database.interrupt());
      await sleep(dice.below(300));
      await database.resume();
    } else if (!(await kill(world, fault))) continue;
    const kind = isRestart ? "restarts" : "kills";
    findings.count(kind);
    findings.count(`${kind}: ${fault}`);
  }
}

async function kill(world: World, point: KillPoint): Promise<boolean> {
  const { fleet, ledger } = world;
  if (point === "amid requests") {
    return until(world, () => {
      const [busiest] = fleet.serving.toSorted((a, b) => b.inFlight - a.inFlight);
      return !!busiest?.inFlight && fleet.kill(busiest.child.pid);
    });
  }
  let hasLanded = false;
  ledger.reach = (reached, pid) => {
    if (hasLanded || reached !== point) return false;
    hasLanded = fleet.kill(pid);
    return hasLanded;
  };
  await until(world, () => hasLanded);
  ledger.reach = () => false;
  return hasLanded;
}

async function until({ signal }: World, happened: () => boolean): Promise<boolean> {
  for (const deadline = Date.now() + AIM_FOR; Date.now() < deadline; await sleep(5, undefined, { signal })) {
    if (happened()) return true;
  }
  return false;
}
