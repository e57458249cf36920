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

interface Contest {
  /** The ratio that it should not pass. */
  target: number;
  open(stage: Stage): Promise<Pair>;
  /** The pair that it has a side in common with. */
  playsWith?: string;
  /** It plays every other round, because a third process that answers both sides makes its rounds slow. */
  isSlow?: boolean;
}

export const PAIRS: Record<string, Contest> = {
  session: { target: 1.4, open: session },
  dpop: { target: 0.6, open: dpop },
  token: { target: 0.75, open: token },
  growth: { target: 1.2, open: growth, playsWith: "session" },
  agent: { target: 1.5, open: agent, isSlow: true },
};

const FEWEST_ROUNDS = 3;

export interface Run {
  names: string[];
  /** A folder for CPU profiles of our sides in the measured rounds. */
  profile?: string | undefined;
  onProgress(step: string): void;
}

interface Entry {
  pairs: [name: string, pair: Pair][];
  match: Match;
  isSlow: boolean;
}

/** All pairs share one stretch of time, a round each in turn, so that a noisy moment spoils few rounds of any. */
export async function runPairs(stage: Stage, { names, profile, onProgress }: Run): Promise<Record<string, Comparison>> {
  if (profile) mkdirSync(profile, { recursive: true });
  onProgress("Signing in and seeding");
  const chosen = Object.entries(PAIRS).filter(([name]) => names.includes(name));
  const groups = Map.groupBy(chosen, ([name, { playsWith }]) => playsWith ?? name);
  const entries = await Promise.all([...groups.values()].map((group) => prepare(stage, group)));
  const ours = entries.flatMap(({ pairs }) => pairs.map(([name, pair]) => ({ name, subject: pair.ours.subject })));

  onProgress("Warming up");
  const warmed = await warmUp(entries, stage.plan);
  onProgress(`Measuring, after ${warmed} requests to each side`);
  if (profile) for (const { subject } of ours) await subject.ask("startProfile");
  await playRounds(entries, stage.plan, stage.plan.seconds * chosen.length);
  if (profile)
    for (const { name, subject } of ours) await subject.ask("saveProfile", resolve(profile, `${name}.cpuprofile`));
  await stage.clear();
  const results = new Map(entries.flatMap(({ pairs, match }) => pairs.map(([name, it]) => [name, match.result(it)])));
  return Object.fromEntries(chosen.map(([name]) => [name, results.get(name) as Comparison]));
}

/** Every User's first request is made at once, to use the time for which other pairs are still setting up. */
async function prepare(stage: Stage, group: [string, Contest][]): Promise<Entry> {
  const pairs: Entry["pairs"] = await Promise.all(group.map(async ([name, { open }]) => [name, await open(stage)]));
  const match = new Match(pairs.map(([, pair]) => pair));
  await match.warmUp(stage.plan.users);
  return { pairs, match, isSlow: group.some(([, { isSlow }]) => isSlow) };
}

/** Gives how many requests each side has had, which is the same for all even if time runs out. */
async function warmUp(entries: Entry[], { warmUp, users, requests, deadlines }: Plan): Promise<number> {
  let done = users;
  for (; done < warmUp && process.uptime() < (deadlines?.warmUp ?? Number.POSITIVE_INFINITY); done += requests) {
    await Promise.all(entries.map(({ match }) => match.warmUp(requests)));
  }
  return done;
}

async function playRounds(entries: Entry[], { requests, deadlines }: Plan, seconds: number): Promise<void> {
  for (const { match } of entries) await match.begin();
  const end = Math.min(process.uptime() + seconds, deadlines?.rounds ?? Number.POSITIVE_INFINITY);
  for (let round = 0; round < FEWEST_ROUNDS || process.uptime() < end; round++) {
    for (const { match, isSlow } of entries) {
      if (!isSlow || round < FEWEST_ROUNDS || round % 2 === 0) await match.playRound(requests);
    }
  }
}
