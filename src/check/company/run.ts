import { requireRecentNode } from "../../protocol/runtime.ts";
import { printable } from "../../protocol/text.ts";
import { GUIDE, type Outcome, type Report, reportOf } from "../report.ts";
import type { Rule } from "../rules.ts";
import { textAt } from "../values.ts";
import { demand, Failure, fail, judge, Skip } from "../verdicts.ts";
import type { Check, Suite } from "./check.ts";
import { findVisits } from "./discover.ts";
import { APPLICABLE, COMPLETE, ENDING, SERVED, SIGNED_OUT } from "./frame.ts";
import { openIdentity } from "./kit/identity.ts";
import { heldTokens } from "./kit/oauth.ts";
import { revokeSignIns } from "./kit/sign-out.ts";
import type { Run, Visit } from "./kit/visit.ts";
import { readLimits } from "./limits.ts";
import type { CheckCompanyOptions } from "./options.ts";
import { checkSelection, isWanted } from "./selection.ts";
import { SUITES } from "./suites.ts";
import { type Contact, contact } from "./target.ts";

/** How many suites send requests at one time. */
const LANES = 4;
/** The subjects that the guide explains. */
const GUIDED = /^(discovery|resource|issuer)\./;

/** The checks of one suite that apply to one version. */
interface Task {
  visit: Visit;
  phase: Suite["phase"];
  checks: Check[];
  outcomes: Outcome[];
}

/**
 * Checks a live Company, in each version that it offers. What the Company does wrong is reported, and never thrown.
 * Options that cannot be used throw a `PapaverError` with the code `invalid_configuration`.
 */
export async function checkCompany(options: CheckCompanyOptions): Promise<Report> {
  requireRecentNode();
  checkSelection(options);
  const { target, probe, found } = await contact(options, readLimits(options.limits));
  try {
    const identity = await openIdentity(target, probe, options);
    return await checkAll({ options, target, probe, identity, nonces: new Map() }, found).finally(identity.close);
  } finally {
    await probe.close();
  }
}

async function checkAll(run: Run, found: Contact["found"]): Promise<Report> {
  const { options, probe } = run;
  const visits = await found.then(
    (hops) => findVisits(run, hops),
    () => [],
  );
  const judgeRun = (rule: Rule, attempt: () => unknown): Promise<Outcome> =>
    judge(rule, visits[0]?.version ?? "1.0", rule.id, attempt);
  // Without a document nothing is checked, so even a rate limit there is a failure.
  const served = await judgeRun(SERVED, () =>
    found.catch((error: unknown) => (error instanceof Skip ? fail(error.message) : Promise.reject(error))),
  );
  if (visits.length === 0) return reportOf(null, [withGuide(served)]);

  const chosen = visits.filter(({ version }) => options.versions?.includes(version) ?? true);
  const tasks = chosen.flatMap((visit) => SUITES.map((suite) => taskOf(suite, visit)));
  const applicable = await judgeRun(APPLICABLE, () => demandApplicable(options, visits, tasks));
  await runTasks(run, tasks);
  const complete = await judgeRun(COMPLETE, () => demandNone(probe.allowance.cuts));
  const signedOut = await judgeRun(SIGNED_OUT, () => signOut(run));
  const ending = await judgeRun(ENDING, () => demandNone(probe.unending.values()));
  const outcomes = [
    served,
    ...[applicable, complete, signedOut].filter(({ findings }) => findings.length > 0),
    ...tasks.flatMap((task) => task.outcomes),
    ...(ending.findings.length > 0 || isWanted(ENDING, options.only) ? [ending] : []),
  ];
  const stated = textAt(visits[0]?.document, "protocol_version");
  return reportOf(stated === undefined ? null : printable(stated, 40), outcomes.map(withGuide));
}

function demandNone(messages: Iterable<string>): void {
  const faults = [...messages].map((message) => ({ message }));
  if (faults.length > 0) throw new Failure(faults);
}

/** Whichever checks were chosen, and however the run ended, no sign-in may stay on the account. */
async function signOut(run: Run): Promise<void> {
  run.probe.allowance.extend(heldTokens(run).size);
  const left = await revokeSignIns(run);
  demand(left === 0, `${left} of the checker's sign-ins could not be revoked.`);
}

function demandApplicable({ versions = [], only }: CheckCompanyOptions, visits: Visit[], tasks: Task[]): void {
  const offered: string[] = visits.map(({ version }) => version);
  const missing = versions.filter((version) => !offered.includes(version));
  demand(
    missing.length === 0,
    `No usable document of ${missing.join(" or ")} was found, only of ${offered.join(", ")}.`,
  );
  demand(
    tasks.some(({ checks }) => checks.length > 0) || [SERVED, ENDING].some((rule) => only?.includes(rule.id)),
    `None of the chosen checks applies to ${(versions.length > 0 ? versions : offered).join(" or ")}.`,
  );
}

function withGuide(outcome: Outcome): Outcome {
  if (!GUIDED.test(outcome.result.id)) return outcome;
  return { ...outcome, findings: outcome.findings.map((finding) => ({ ...finding, guide: finding.guide ?? GUIDE })) };
}

function taskOf({ checks, phase }: Suite, visit: Visit): Task {
  const wanted = checks.filter(
    (check) => check.versions.includes(visit.version) && isWanted(check, visit.options.only),
  );
  return { visit, phase, checks: wanted, outcomes: [] };
}

async function runTasks({ options, probe }: Run, tasks: readonly Task[]): Promise<void> {
  const total = tasks.reduce((sum, { checks }) => sum + checks.length, 0);
  let done = 0;
  async function drain(queue: Task[]): Promise<void> {
    for (let task = queue.shift(); task; task = queue.shift()) {
      const { visit, checks, outcomes } = task;
      for (const check of checks) {
        const id = visit.isWellKnown ? check.id : `${check.id}@${visit.version}`;
        const judged = await judge(check, visit.version, id, () => probe.allowance.bound(() => check.run(visit)));
        const outcome = probe.secrets.hiddenIn(judged);
        outcomes.push(outcome);
        if (outcome.crash) options.onError?.(outcome.crash.error);
        options.onProgress?.(outcome.result, ++done, total);
      }
    }
  }
  const inPhase = (phase: Suite["phase"]): Task[] => tasks.filter((task) => task.phase === phase);
  const together = inPhase(undefined);
  await Promise.all(Array.from({ length: LANES }, () => drain(together)));
  await drain([...inPhase("alone"), ...inPhase("last")]);
}
