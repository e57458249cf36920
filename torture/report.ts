import type { Verdict } from "./findings.ts";
import type { Plan } from "./plan.ts";

const OFFENDERS_SHOWN = 10;

export interface Report {
  passed: boolean;
  seed: number;
  seconds: number;
  plan: Plan;
  counts: Record<string, number>;
  verdicts: Verdict[];
}

const figure = (count: number): string => count.toLocaleString("en");

export function formatReport({ passed, seed, seconds, counts, verdicts }: Report): string {
  return [
    ...Object.entries(counts).map(([name, count]) => `${figure(count).padStart(9)}  ${name}`),
    "",
    ...verdicts.flatMap(formatVerdict),
    "",
    `${passed ? "Passed" : "Failed"} with seed ${seed}, in ${seconds} s.`,
  ].join("\n");
}

function formatVerdict({ promise, checked, offenders }: Verdict): string[] {
  const mark = offenders.length > 0 ? "FAIL" : checked > 0 ? "ok" : "-";
  const more = offenders.length - OFFENDERS_SHOWN;
  return [
    `${mark.padEnd(6)}${promise} (${figure(offenders.length)} against, ${figure(checked)} checked)`,
    ...offenders.slice(0, OFFENDERS_SHOWN).map((offender) => `        ${offender}`),
    ...(more > 0 ? [`        and ${figure(more)} more, which --json lists`] : []),
  ];
}
