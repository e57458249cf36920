import { Command, Option } from "commander";
import { EXTRAS } from "./extras/index.ts";
import { FULL, type Plan, QUICK } from "./plan.ts";
import { formatJson, formatTables, type Report } from "./report.ts";
import { PAIRS, type Run, runPairs } from "./run.ts";
import { Stage } from "./stage.ts";

const NAMES = Object.keys({ ...PAIRS, ...EXTRAS });

interface Flags {
  quick?: boolean;
  json?: boolean;
  only?: string[];
  profile?: string;
}

/** Gives the exit status, which does not depend on the ratios. */
export async function main(args: string[]): Promise<number> {
  const { quick, json, only, profile } = new Command("npm run bench --")
    .description("Compares the CPU time of a request with that of a peer, in alternating rounds.")
    .option("--quick", "only the pairs, in under a minute")
    .option("--json", "print the report as JSON")
    .addOption(new Option("--only <names...>", "measure only these").choices(NAMES))
    .option("--profile <folder>", "write a CPU profile of our side of each pair, which slows it")
    .parse(args, { from: "user" })
    .opts<Flags>();

  const names = only ?? (quick ? Object.keys(PAIRS) : NAMES);
  const pairs = await measurePairs(quick ? QUICK : FULL, { names, profile, onProgress });
  const extras: Report["extras"] = {};
  for (const [name, measure] of Object.entries(EXTRAS).filter(([name]) => names.includes(name))) {
    onProgress(`Measuring ${name}`);
    extras[name] = await measure();
  }
  console.log((json ? formatJson : formatTables)({ pairs, extras }));
  return 0;
}

async function measurePairs(plan: Plan, run: Run): Promise<Report["pairs"]> {
  if (!run.names.some((name) => name in PAIRS)) return {};
  const stage = await Stage.open(plan);
  // The large database must not be left behind.
  const interrupt = (): void => void stage.close().finally(() => process.exit(1));
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    return await runPairs(stage, run);
  } finally {
    await stage.close();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}

function onProgress(step: string): void {
  console.error(`${step}…`);
}
