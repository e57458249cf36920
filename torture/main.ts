import { randomInt } from "node:crypto";
import { Command, InvalidArgumentError } from "commander";
import { FULL, QUICK } from "./plan.ts";
import { formatReport } from "./report.ts";
import { runTorture } from "./run.ts";

/** Gives the exit status. `build` gives whether dist is up to date. */
export async function main(args: string[], build: () => Promise<boolean>): Promise<number> {
  const flags = new Command("npm run torture --")
    .description(
      "Kills replicas and restarts their database under load, and checks that nothing is lost or done twice.",
    )
    .option("--seed <number>", "decides the work and the faults (default: a random one)", seedArgument)
    .option("--quick", "a run of some seconds")
    .option("--json", "print the report as JSON")
    .parse(args, { from: "user" })
    .opts<{ seed?: number; quick?: boolean; json?: boolean }>();
  if (!(await build())) return 1;

  const { seed = randomInt(1_000_000), quick, json } = flags;
  const interruption = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interruption.abort(new Error(`It got ${name}.`)));
  console.error(`Torturing with seed ${seed}…`);
  const report = await runTorture({
    seed,
    plan: quick ? QUICK : FULL,
    signal: interruption.signal,
    onProgress: (share) => console.error(`${Math.floor(share * 100)}% of the work is done.`),
  });
  console.log(json ? JSON.stringify(report, null, 2) : formatReport(report));
  return report.passed ? 0 : 1;
}

function seedArgument(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("A seed is a whole number of up to 15 digits.");
  return Number(text);
}
