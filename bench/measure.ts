import type { Usage } from "./host.ts";
import type { Subject } from "./subject.ts";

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

/** The rounds of one pair, or of several that have a side in common. Every side gets the same number of requests. */
export class Match {
  readonly #meters: Map<Side, Meter>;
  #played = 0;

  constructor(pairs: Pair[]) {
    this.#meters = new Map(pairs.flatMap(({ ours, peer }) => [peer, ours]).map((side) => [side, new Meter(side)]));
  }

  async warmUp(requests: number): Promise<void> {
    await Promise.all([...this.#meters.keys()].map((side) => side.run(requests)));
  }

  async begin(): Promise<void> {
    await Promise.all([...this.#meters.values()].map((meter) => meter.read()));
  }

  /** The sides take turns to go first. */
  async playRound(requests: number): Promise<void> {
    const meters = [...this.#meters.values()];
    for (const meter of this.#played++ % 2 === 0 ? meters.toReversed() : meters) await meter.play(requests);
  }

  result(pair: Pair): Comparison {
    const [ours = [], peer = []] = [pair.ours, pair.peer].map((side) => this.#meters.get(side)?.rounds);
    const rounds = ours.map((round, index) => round.cpuMicroseconds / (peer[index] as Round).cpuMicroseconds);
    return { ratio: quantile(rounds, 0.5), rounds, ours: figuresOf(ours), peer: figuresOf(peer) };
  }
}

class Meter {
  readonly side: Side;
  readonly rounds: Round[] = [];
  #spent = 0;

  constructor(side: Side) {
    this.side = side;
  }

  /** The CPU time is all since the last reading, so work that is put off until after an answer counts. */
  async read(): Promise<Usage> {
    const usage = await this.side.subject.ask<Usage>("usage");
    const cpuMicroseconds = usage.cpuMicroseconds - this.#spent;
    this.#spent = usage.cpuMicroseconds;
    return { ...usage, cpuMicroseconds };
  }

  async play(requests: number): Promise<void> {
    const timing = await this.side.run(requests);
    const { cpuMicroseconds, residentBytes } = await this.read();
    this.rounds.push({ ...timing, residentBytes, cpuMicroseconds: cpuMicroseconds / requests });
  }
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
