import type { Usage } from "./host.ts";
import type { Plan } from "./plan.ts";
import type { Subject } from "./subject.ts";

const FEWEST_ROUNDS = 3;

export interface Timing {
  /** From the first request to the last answer. */
  milliseconds: number;
  /** Of each request, in milliseconds. */
  latencies: number[];
}

export interface Side {
  /** The process whose CPU time counts. */
  subject: Subject;
  /** Makes this many requests. It throws if any answer is wrong. */
  run(count: number): Promise<Timing>;
}

export interface Pair {
  ours: Side;
  peer: Side;
}

export interface Figures {
  /** A request, in the median round. */
  cpuMicroseconds: number;
  requestsPerSecond: number;
  p99Milliseconds: number;
  /** Resident, at its highest after a round. */
  memoryMegabytes: number;
}

export interface Comparison {
  /** The median of `rounds`. */
  ratio: number;
  /** Our CPU time over the peer's, in each round. */
  rounds: number[];
  ours: Figures;
  peer: Figures;
}

type Round = Timing & Usage;

/** `profile` is a file for a CPU profile of our side in the measured rounds. */
export async function compare({ ours, peer }: Pair, plan: Plan, profile?: string): Promise<Comparison> {
  await Promise.all([warmUp(ours, plan), warmUp(peer, plan)]);
  if (profile) await ours.subject.ask("startProfile");
  const [our, their] = await Promise.all([meter(ours, plan), meter(peer, plan)]);
  const end = performance.now() + plan.seconds * 1000;
  while (our.rounds.length < FEWEST_ROUNDS || performance.now() < end) {
    await our.play();
    await their.play();
  }
  if (profile) await ours.subject.ask("saveProfile", profile);
  const rounds = our.rounds.map((it, index) => it.cpuMicroseconds / (their.rounds[index] as Round).cpuMicroseconds);
  return { ratio: quantile(rounds, 0.5), rounds, ours: figuresOf(our.rounds), peer: figuresOf(their.rounds) };
}

async function warmUp(side: Side, plan: Plan): Promise<void> {
  for (let done = 0; done < plan.warmUp; done += plan.requests) await side.run(plan.requests);
}

/** A round is charged with all the CPU time since the last, so work that is put off until after an answer counts. */
async function meter(side: Side, { requests }: Plan): Promise<{ rounds: Round[]; play(): Promise<void> }> {
  const rounds: Round[] = [];
  let before = await side.subject.ask<Usage>("usage");
  async function play(): Promise<void> {
    const timing = await side.run(requests);
    const after = await side.subject.ask<Usage>("usage");
    rounds.push({ ...timing, ...after, cpuMicroseconds: (after.cpuMicroseconds - before.cpuMicroseconds) / requests });
    before = after;
  }
  return { rounds, play };
}

function figuresOf(rounds: Round[]): Figures {
  const median = (figure: (round: Round) => number): number => quantile(rounds.map(figure), 0.5);
  const latencies = rounds.flatMap((round) => round.latencies);
  return {
    cpuMicroseconds: median((round) => round.cpuMicroseconds),
    requestsPerSecond: median((round) => (round.latencies.length / round.milliseconds) * 1000),
    p99Milliseconds: quantile(latencies, 0.99),
    memoryMegabytes: Math.max(...rounds.map((round) => round.residentBytes)) / 1e6,
  };
}

/** Interpolates between the two nearest values. */
export function quantile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const place = (sorted.length - 1) * share;
  const [below = Number.NaN, above = below] = sorted.slice(Math.floor(place));
  return below + (above - below) * (place % 1);
}
