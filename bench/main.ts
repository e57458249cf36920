import { Command, Option } from "commander";
import { FULL, QUICK } from "./plan.ts";
import { formatJson, formatPairs } from "./report.ts";
import { PAIRS, runPairs } from "./run.ts";
import { Stage } from "./stage.ts";

interface Flags {
  quick?: boolean;
  json?: boolean;
  only?: string[];
  profile?: string;
}

/** Gives the exit status, which does not depend on the ratios. `build` gives whether dist is up to date. */
export async function main(args: string[], build: () => Promise<boolean>): Promise<number> {
  const { quick, json, only, profile } = new Command("npm run bench --")
    .description("Compares the CPU time of a request with that of a peer, in alternating rounds.")
    .option("--quick", "only the pairs, in under a minute")
    .option("--json", "print the report as JSON")
    .addOption(new Option("--only <names...>", "measure only these").choices(Object.keys(PAIRS)))
    .option("--profile <folder>", "write a CPU profile of our side of each pair, which slows it")
    .parse(args, { from: "user" })
    .opts<Flags>();
  if (!(await build())) return 1;

  const stage = await Stage.open(quick ? QUICK : FULL);
  for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => stage.close().finally(() => process.exit(1)));
  try {
    const onProgress = (step: string): void => console.error(`${step}…`);
    const pairs = await runPairs(stage, { names: only ?? Object.keys(PAIRS), profile, onProgress });
    console.log(json ? formatJson(pairs) : formatPairs(pairs));
    return 0;
  } finally {
    await stage.close();
  }
}
