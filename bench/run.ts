import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { type Comparison, compare, type Pair } from "./measure.ts";
import { agent } from "./pairs/agent.ts";
import { dpop } from "./pairs/dpop.ts";
import { growth } from "./pairs/growth.ts";
import { session } from "./pairs/session.ts";
import { token } from "./pairs/token.ts";
import type { Stage } from "./stage.ts";

/** Each pair, and the ratio that it should not pass. */
export const PAIRS: Record<string, { target: number; open(stage: Stage): Promise<Pair> }> = {
  session: { target: 1.4, open: session },
  dpop: { target: 0.6, open: dpop },
  token: { target: 0.75, open: token },
  growth: { target: 1.2, open: growth },
  agent: { target: 1.5, open: agent },
};

export interface Run {
  names: string[];
  /** A folder for CPU profiles. */
  profile?: string | undefined;
  onProgress(name: string): void;
}

export async function runPairs(stage: Stage, { names, profile, onProgress }: Run): Promise<Record<string, Comparison>> {
  if (profile) mkdirSync(profile, { recursive: true });
  const comparisons: Record<string, Comparison> = {};
  for (const [name, { open }] of Object.entries(PAIRS).filter(([name]) => names.includes(name))) {
    onProgress(name);
    comparisons[name] = await compare(await open(stage), stage.plan, profile && resolve(profile, `${name}.cpuprofile`));
    await stage.clear();
  }
  return comparisons;
}
