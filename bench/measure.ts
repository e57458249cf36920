import type { Usage } from "./host.ts";
import type { Plan } from "./plan.ts";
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

/** The rounds of one pair. */
export class Match {
  readonly #plan: Plan;
  readonly #ours: Meter;
  readonly #peer: Meter;

  constructor({ ours, peer }: Pair, plan: Plan) {
    this.#plan = plan;
    this.#ours = new Meter(ours);
    this.#peer = new Meter(peer);
  }

  /** When time is short it ends early, but not before every User has been seen. */
  async warmUp(): Promise<void> {
    const { warmUp, users, requests, deadline = Number.POSITIVE_INFINITY } = this.#plan;
    for (let done = 0; done < (process.uptime() < deadline / 2 ? warmUp : users); done += requests) {
      await Promise.all([this.#ours.side.run(requests), this.#peer.side.run(requests)]);
    }
  }

  async begin(): Promise<void> {
    await Promise.all([this.#ours.read(), this.#peer.read()]);
  }

  /** The sides take turns to go first. */
  async playRound(): Promise<void> {
    const meters = this.#ours.rounds.length % 2 === 0 ? [this.#ours, this.#peer] : [this.#peer, this.#ours];
    for (const meter of meters) await meter.play(this.#plan.requests);
  }

  result(): Comparison {
    const [ours, peer] = [this.#ours.rounds, this.#peer.rounds];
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
