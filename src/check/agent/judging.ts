import { type Outcome, type Report, reportOf } from "../report.ts";
import type { Rule } from "../rules.ts";
import { demand, judge, skip } from "../verdicts.ts";
import type { Version } from "../versions.ts";
import { FINISHES } from "./rules.ts";
import { MAX_REQUESTS } from "./server.ts";
import type { Stage } from "./stage.ts";
import type { AgentCheck } from "./trial.ts";

/** `isDriven` says that a program was given every task, so that one left half done is the Agent's fault. */
export async function reportOn(
  stages: readonly Stage[],
  checks: readonly AgentCheck[],
  isDriven: boolean,
): Promise<Report> {
  const byVersion = [...Map.groupBy(stages, ({ task }) => task.version)];
  const spoken = byVersion.find(([, own]) => own.some(({ isBegun }) => isBegun))?.[0];
  const main = spoken ?? byVersion[0]?.[0];
  const outcomes: Outcome[] = [];
  for (const [version, own] of byVersion) {
    const add = async (rule: Rule, attempt: () => unknown): Promise<void> =>
      void outcomes.push(await judge(rule, version, version === main ? rule.id : `${rule.id}@${version}`, attempt));
    const isNeeded = version === main && !stages.some(({ isFinished }) => isFinished);
    await add(FINISHES, () => judgeRun(own, version, isNeeded, isDriven));
    for (const check of checks)
      if (check.versions.includes(version)) await add(check, () => judgeCheck(check, own, version));
  }
  return reportOf(spoken ?? null, outcomes);
}

function skipUnlessSpoken(stages: readonly Stage[], version: Version): void {
  if (stages.some(({ isBegun }) => isBegun)) return;
  skip(`The Agent called no Company of ${version}, which it may not speak. ${troubleIn(stages)}`.trim());
}

function troubleIn(stages: readonly Stage[]): string {
  return stages.find(({ trouble }) => trouble)?.trouble ?? "";
}

function judgeRun(stages: readonly Stage[], version: Version, isNeeded: boolean, isDriven: boolean): void {
  const flooded = stages.find(({ isFlooded }) => isFlooded);
  demand(!flooded, `In the task ${flooded?.task.id}, the Agent sent one Company over ${MAX_REQUESTS} requests.`);
  const left = stages.filter(({ isFinished }) => !isFinished);
  const trouble = troubleIn(left);
  demand(!isNeeded, `No Agent took a task to its last step, so nothing was proved. ${trouble}`.trim());
  skipUnlessSpoken(stages, version);
  const message = `The last step did not come in ${left.map(({ task }) => task.id).join(", ")}. ${trouble}`.trim();
  if (left.length > 0 && !isDriven) skip(message);
  demand(left.length === 0, message);
}

/** A breach counts wherever it was seen, but a pass needs the whole task. */
async function judgeCheck(check: AgentCheck, stages: readonly Stage[], version: Version): Promise<unknown> {
  skipUnlessSpoken(stages, version);
  const stage = stages.find(({ companies }) => companies.has(check.trial));
  const company = stage?.companies.get(check.trial);
  if (!stage || !company) throw new Error(`${check.id} has no Company.`);
  const needFinish = (): void => {
    if (!stage.isFinished) skip(`The Agent did not take the task ${stage.task.id} to its last step.`);
  };
  const detail = await check.judge({
    company,
    last: stage.last,
    companies: stages.flatMap(({ companies }) => [...companies.values()]),
    owes(holds, message) {
      needFinish();
      demand(holds, message);
    },
  });
  needFinish();
  return detail;
}
