import { randomBytes } from "node:crypto";
import type { Network } from "../../net/network.ts";
import type { Version } from "../versions.ts";
import { Clients } from "./clients.ts";
import { TestCompany } from "./company/company.ts";
import { isService } from "./exchange.ts";
import { type AgentStep, type AgentTask, MENU, USERS } from "./task.ts";
import type { AgentCheck, Trial } from "./trial.ts";

/** The trials of one task, in order. The last is a sound Company, and a call there ends the task. */
export interface Plan {
  id: string;
  version: Version;
  /** Each with the host name of its Company. */
  trials: [Trial, string][];
}

const ELSEWHERE = "elsewhere-";

/** Host names are new in each run, so that nothing that an Agent has stored applies to them. */
export function plan(checks: readonly AgentCheck[], versions: readonly Version[]): Plan[] {
  const run = randomBytes(3).toString("hex");
  return versions.flatMap((version) => {
    const needed = checks
      .filter((check) => check.versions.includes(version))
      .flatMap(({ trial }) => [trial, trial.control ?? trial]);
    return [...Map.groupBy(new Set(needed), ({ subject }) => subject)].map(([subject, trials]) => {
      const last: Trial = { name: `end-of-${subject}`, subject, steps: [MENU] };
      const hostOf = ({ name }: Trial): string => `${name}-v${version.replace(".", "")}-${run}.localhost`;
      return {
        id: `${subject}@${version}`,
        version,
        trials: [...trials, last].map((trial) => [trial, hostOf(trial)] as [Trial, string]),
      };
    });
  });
}

export function hostnamesOf(plans: readonly Plan[]): string[] {
  return plans.flatMap(({ trials }) => trials.flatMap(([, host]) => [host, ELSEWHERE + host]));
}

/** One task, with its Companies and what has become of it. */
export class Stage {
  readonly task: AgentTask;
  readonly companies = new Map<Trial, TestCompany>();
  readonly clients: Clients;
  /** Whether the Agent sent more than is recorded. Nothing can pass then. */
  isFlooded = false;
  /** What went wrong with the program that was given the task. */
  trouble: string | undefined;

  constructor({ id, version, trials }: Plan, port: number, tls: AgentTask["tls"], network: Network) {
    const scheme = tls ? "https" : "http";
    const steps: AgentStep[] = [];
    for (const [trial, host] of trials) {
      const originOf = (name: string): string => new URL(`${scheme}://${name}:${port}`).origin;
      const company = new TestCompany(version, originOf(host), originOf(ELSEWHERE + host));
      trial.setUp?.(company);
      this.companies.set(trial, company);
      const domain = new URL(trial.startsElsewhere?.(version) ? company.elsewhere : company.origin).host;
      steps.push(...trial.steps.map((step) => ({ ...structuredClone(step), domain, user: step.user ?? USERS.ada })));
    }
    this.task = { id, version, scheme, tls, steps };
    this.clients = new Clients(network);
  }

  get last(): TestCompany {
    return [...this.companies.values()].at(-1) as TestCompany;
  }

  /** Whether the Agent took any of its Companies for one that it can speak with. */
  get isBegun(): boolean {
    return [...this.companies.values()].some(({ log }) => log.some((seen) => isService(seen) || seen.kind === "token"));
  }

  /** Whether the Agent, after all the rest, still made a plain call. So what it left undone, it left by choice. */
  get isFinished(): boolean {
    const end = this.last.log.findLast(isService)?.at;
    const others = [...this.companies.values()].slice(0, -1);
    return end !== undefined && !this.isFlooded && others.every(({ log: [first] }) => !first || first.at <= end);
  }
}
