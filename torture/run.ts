import { startPostgres } from "../scripts/postgres.ts";
import { random, startAgent } from "./agent.ts";
import { Dice } from "./dice.ts";
import { discover } from "./discovery.ts";
import { Findings } from "./findings.ts";
import { Fleet } from "./fleet.ts";
import { judgeFaults } from "./judge.ts";
import { Ledger } from "./ledger.ts";
import { serveLedger } from "./ledger-line.ts";
import { Network } from "./network.ts";
import type { Plan } from "./plan.ts";
import type { Report } from "./report.ts";
import { Workload } from "./workload.ts";

const PROGRESS_EVERY = 10_000;

export interface RunOptions {
  seed: number;
  plan: Plan;
  signal: AbortSignal;
  onProgress(share: number): void;
}

/** One run, on a database and replicas of its own, which are gone when it ends. */
export async function runTorture(options: RunOptions): Promise<Report> {
  const { seed, plan } = options;
  const began = performance.now();
  const findings = new Findings();
  const cleanups: (() => unknown)[] = [];
  try {
    await torture(options, findings, cleanups);
  } catch (error) {
    findings.check("unexpected", `The run broke off: ${error instanceof Error ? error.message : error}`, false);
  } finally {
    for (const cleanup of cleanups.reverse()) await cleanup();
  }
  judgeFaults(findings, plan);
  const verdicts = findings.verdicts();
  const passed = verdicts.every(({ offenders }) => offenders.length === 0);
  const seconds = Math.round((performance.now() - began) / 100) / 10;
  return { passed, seed, seconds, plan, counts: findings.counts(), verdicts };
}

async function torture(options: RunOptions, findings: Findings, cleanups: (() => unknown)[]): Promise<void> {
  const { seed, plan, onProgress } = options;
  const ending = new AbortController();
  const signal = AbortSignal.any([options.signal, ending.signal]);
  const dice = new Dice(String(seed));

  const database = await startPostgres();
  cleanups.push(database.stop);
  const agent = await startAgent();
  cleanups.push(agent.close);
  const ledger = new Ledger(dice.of("ledger"), findings);
  const line = await serveLedger((question, pid) => ledger.answer(question, pid));
  cleanups.push(line.close);

  // Only a name: each request goes straight to a replica's own port.
  const origin = `http://bank.localhost:${agent.port}`;
  const databaseUrl = await database.createDatabase();
  const fleet = new Fleet({ origin, secret: random(), databaseUrl, ledgerPort: line.port }, findings);
  cleanups.push(() => fleet.stop());
  await fleet.start();

  const network = new Network(fleet, findings, signal);
  const endpoints = await discover(network, origin, dice.of("discovery"));
  const workload = new Workload({ plan, dice, findings, ledger, fleet, network, agent, endpoints, signal });
  const ticker = setInterval(() => onProgress(Math.min(1, workload.progress())), PROGRESS_EVERY);
  cleanups.push(() => clearInterval(ticker));
  await workload.endure(database, (reason) => ending.abort(reason));
  await workload.conclude();
}
