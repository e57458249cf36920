import { misconfigured } from "../../protocol/errors.ts";
import { isLocalName, parseUrl } from "../../protocol/urls.ts";
import { type Outcome, type Report, reportOf } from "../report.ts";
import type { Rule } from "../rules.ts";
import { textAt } from "../values.ts";
import { judge } from "../verdicts.ts";
import { VERSIONS } from "../versions.ts";
import type { Check, Suite } from "./check.ts";
import { fetchWellKnown, findVisits } from "./discover.ts";
import { openIdentity } from "./kit/identity.ts";
import { Probe } from "./kit/probe.ts";
import type { Run, Visit } from "./kit/visit.ts";
import { type CompanyCheckOptions, DEFAULT_LIMITS } from "./options.ts";
import { SUITES } from "./suites.ts";

/** How many suites send requests at one time. */
const LANES = 4;

/** Tried first, since nothing else can be without it. */
export const SERVED: Rule = {
  id: "discovery.served",
  title: "The well-known URL leads, over HTTPS, to a document.",
  level: "error",
  requirements: ["1.0/3-a", "1.0/3-c", "0.1/3-a", "0.1/3-c"],
  versions: VERSIONS,
  fix: "Serve the file at https://<your domain>/.well-known/poppy.json, and redirect from there only to HTTPS.",
};

/** The checks of one suite that apply to one version. */
interface Task {
  visit: Visit;
  phase: Suite["phase"];
  checks: Check[];
  outcomes: Outcome[];
}

/** Checks a live Company, in each version that it offers. What the Company does wrong is reported, and never thrown. */
export async function checkCompany(options: CompanyCheckOptions): Promise<Report> {
  const target = readTarget(options.target);
  const probe = new Probe(target, { ...DEFAULT_LIMITS, ...options.limits }, options.network);
  try {
    const identity = await openIdentity(target, probe, options);
    return await checkAll({ options, target, probe, identity, nonces: new Map() }).finally(identity.close);
  } finally {
    await probe.close();
  }
}

function readTarget(text: string): URL {
  const url = parseUrl(/^https?:\/\//i.test(text) ? text : `https://${text}`);
  if (!url || (url.protocol === "http:" && !isLocalName(url.hostname)))
    throw misconfigured(`Give a domain such as shop.example, not "${text}". Plain HTTP is only for localhost.`);
  return new URL(url.origin);
}

async function checkAll(run: Run): Promise<Report> {
  const found = fetchWellKnown(run);
  const visits = await found.then(
    (hops) => findVisits(run, hops),
    () => [],
  );
  const served = await judge(SERVED, visits[0]?.version ?? "1.0", SERVED.id, () => found);
  const chosen = visits.filter(({ version }) => run.options.versions?.includes(version) ?? true);
  const tasks = chosen.flatMap((visit) => SUITES.map((suite) => taskOf(suite, visit)));
  await runTasks(run, tasks);
  const stated = textAt(visits[0]?.document, "protocol_version") ?? null;
  return reportOf(stated, [served, ...tasks.flatMap(({ outcomes }) => outcomes)]);
}

function taskOf({ checks, phase }: Suite, visit: Visit): Task {
  const isWanted = (id: string): boolean => visit.options.only?.some((name) => `${id}.`.startsWith(`${name}.`)) ?? true;
  const wanted = checks.filter(({ id, versions }) => versions.includes(visit.version) && isWanted(id));
  return { visit, phase, checks: wanted, outcomes: [] };
}

async function runTasks({ options }: Run, tasks: readonly Task[]): Promise<void> {
  const total = tasks.reduce((sum, { checks }) => sum + checks.length, 0);
  let done = 0;
  async function drain(queue: Task[]): Promise<void> {
    for (let task = queue.shift(); task; task = queue.shift()) {
      const { visit, checks, outcomes } = task;
      for (const check of checks) {
        const id = visit.isWellKnown ? check.id : `${check.id}@${visit.version}`;
        const outcome = await judge(check, visit.version, id, () => check.run(visit));
        outcomes.push(outcome);
        options.onProgress?.(outcome.result, ++done, total);
      }
    }
  }
  const inPhase = (phase: Suite["phase"]): Task[] => tasks.filter((task) => task.phase === phase);
  const together = inPhase(undefined);
  await Promise.all(Array.from({ length: LANES }, () => drain(together)));
  await drain([...inPhase("alone"), ...inPhase("last")]);
}
