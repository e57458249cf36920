import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { type Comparison, Match, type Pair } from "./measure.ts";
import { agent } from "./pairs/agent.ts";
import { dpop } from "./pairs/dpop.ts";
import { growth } from "./pairs/growth.ts";
import { session } from "./pairs/session.ts";
import { token } from "./pairs/token.ts";
import type { Plan } from "./plan.ts";
import type { Stage } from "./stage.ts";

/** Each pair, and the ratio that it should not pass. */
export const PAIRS: Record<string, { target: number; open(stage: Stage): Promise<Pair> }> = {
  session: { target: 1.4, open: session },
  dpop: { target: 0.6, open: dpop },
  token: { target: 0.75, open: token },
  growth: { target: 1.2, open: growth },
  agent: { target: 1.5, open: agent },
};

const FEWEST_ROUNDS = 3;

export interface Run {
  names: string[];
  /** A folder for CPU profiles of our sides in the measured rounds. */
  profile?: string | undefined;
  onProgress(step: string): void;
}

/** All pairs share one stretch of time, a round each in turn, so that a noisy moment spoils few rounds of any. */
export async function runPairs(stage: Stage, { names, profile, onProgress }: Run): Promise<Record<string, Comparison>> {
  if (profile) mkdirSync(profile, { recursive: true });
  onProgress("Signing in, seeding and warming up");
  const chosen = Object.entries(PAIRS).filter(([name]) => names.includes(name));
  const entries = await Promise.all(
    chosen.map(async ([name, { open }]) => {
      const pair = await open(stage);
      const match = new Match(pair, stage.plan);
      await match.warmUp();
      return { name, match, ours: pair.ours.subject };
    }),
  );

  onProgress(`Measuring ${entries.map(({ name }) => name).join(", ")}`);
  if (profile) for (const { ours } of entries) await ours.ask("startProfile");
  await playRounds(
    entries.map(({ match }) => match),
    stage.plan,
  );
  if (profile)
    for (const { name, ours } of entries) await ours.ask("saveProfile", resolve(profile, `${name}.cpuprofile`));
  await stage.clear();
  return Object.fromEntries(entries.map(({ name, match }) => [name, match.result()]));
}

async function playRounds(matches: Match[], { seconds, deadline = Number.POSITIVE_INFINITY }: Plan): Promise<void> {
  for (const match of matches) await match.begin();
  const end = Math.min(process.uptime() + seconds * matches.length, deadline);
  for (let round = 0; round < FEWEST_ROUNDS || process.uptime() < end; round++) {
    for (const match of matches) await match.playRound();
  }
}
