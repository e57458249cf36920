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
import type { Subject } from "./subject.ts";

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

interface Entry {
  name: string;
  match: Match;
  ours: Subject;
}

/** All pairs share one stretch of time, a round each in turn, so that a noisy moment spoils few rounds of any. */
export async function runPairs(stage: Stage, { names, profile, onProgress }: Run): Promise<Record<string, Comparison>> {
  if (profile) mkdirSync(profile, { recursive: true });
  onProgress("Signing in, seeding and warming up");
  // Seeding keeps one core busy for as long as the other pairs need, in turn, on a second.
  const lanes = [["growth"], Object.keys(PAIRS).filter((name) => name !== "growth")];
  const ready = await Promise.all(
    lanes.map((lane) =>
      prepare(
        stage,
        lane.filter((name) => names.includes(name)),
      ),
    ),
  );
  const entries = Object.keys(PAIRS).flatMap((name) => ready.flat().filter((entry) => entry.name === name));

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

async function prepare(stage: Stage, names: string[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  // The last pair needs no crowd, so it can use the time in which that signs in.
  for (const [name, { open }] of Object.entries(PAIRS).toReversed()) {
    if (!names.includes(name)) continue;
    const pair = await open(stage);
    const match = new Match(pair, stage.plan);
    await match.warmUp();
    entries.push({ name, match, ours: pair.ours.subject });
  }
  return entries;
}

async function playRounds(matches: Match[], { seconds, deadline = Number.POSITIVE_INFINITY }: Plan): Promise<void> {
  for (const match of matches) await match.begin();
  const end = Math.min(process.uptime() + seconds * matches.length, deadline);
  for (let round = 0; round < FEWEST_ROUNDS || process.uptime() < end; round++) {
    for (const match of matches) await match.playRound();
  }
}
