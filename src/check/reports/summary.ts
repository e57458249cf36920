import { counted, printable } from "../../protocol/text.ts";
import type { CheckResult, Finding, Report } from "../report.ts";

/* What every kind of report says, in whatever form. */

export type Tally = Record<CheckResult["status"], number>;

/** A finding, with each version that has it. */
export interface Problem extends Finding {
  versions: string[];
}

/** The checks that were skipped for one reason. */
export interface SkipGroup {
  reason: string;
  checks: CheckResult[];
}

/** A report may come from anywhere, so each text is made safe again where it is shown. */
export function plain(text: string): string {
  return printable(text, 900);
}

export function tally(checks: readonly CheckResult[]): Tally {
  const count = (status: string): number => checks.filter((check) => check.status === status).length;
  return { pass: count("pass"), fail: count("fail"), warn: count("warn"), skip: count("skip") };
}

/** Such as "12 passed, 1 failed, 30 skipped". */
export function describeTally({ pass, fail, warn, skip }: Tally): string {
  const rest = [fail && `${fail} failed`, warn && `${warn} warned`, skip && `${skip} skipped`];
  return [`${pass} passed`, ...rest.filter(Boolean)].join(", ");
}

/** It claims no more than was tried. */
export function verdictOf({ ok, findings, checks }: Report): string {
  const { pass, warn, skip } = tally(checks);
  if (!ok) return `Failed, with ${counted(problemsIn({ findings, checks }).filter(isError).length, "error")}.`;
  if (pass + warn === 0) return "Nothing could be checked.";
  if (skip > 0) return `No errors found, but ${counted(skip, "check")} could not be tried.`;
  return warn > 0 ? "No errors, but see the warnings." : "Every check passed.";
}

/** A check's id, without the version that it was tried in. */
export function ruleOf(id: string): string {
  return id.replace(/@.*/s, "");
}

export function subjectOf(id: string): string {
  return ruleOf(id).replace(/\..*/s, "");
}

/** Errors come first. A finding that several versions have is given once. */
export function problemsIn({ findings, checks }: Pick<Report, "findings" | "checks">): Problem[] {
  const versionOf = new Map(checks.map(({ id, version }) => [id, version]));
  const seen = new Map<string, number>();
  const alike = Map.groupBy(findings, ({ rule, pointer, message }) => {
    const about = [pointer, gist(message)];
    // Two findings of one check stay apart, even if only a URL differs.
    const key = JSON.stringify([rule, ...about]);
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return JSON.stringify([ruleOf(rule), ...about, seen.get(key)]);
  });
  const problems = [...alike.values()].map((group) => {
    const first = group[0] as Finding;
    return { ...first, rule: ruleOf(first.rule), versions: group.flatMap(({ rule }) => versionOf.get(rule) ?? []) };
  });
  return problems.sort((a, b) => Number(isError(b)) - Number(isError(a)) || (a.line ?? 0) - (b.line ?? 0));
}

/** The reason that hides the most checks comes first. */
export function skipsIn({ checks }: Report): SkipGroup[] {
  const skipped = checks.filter(({ status }) => status === "skip");
  return [...Map.groupBy(skipped, ({ detail }) => gist(detail)).values()]
    .map((group) => ({ reason: reasonOf(group), checks: group }))
    .sort((a, b) => b.checks.length - a.checks.length);
}

/** Such as "poppy.json:4:12 /organization/domain". Empty for a finding that is not about a document. */
export function placeOf({ pointer, line, column = 1 }: Finding, subject: string): string {
  const isFile = /\.json$/i.test(subject) && !/^https?:/i.test(subject);
  const spot = isFile ? `${subject}:${line}:${column}` : `line ${line}, column ${column}`;
  return [line && spot, pointer].filter(Boolean).join(" ");
}

export function versionsIn({ checks }: Report): string[] {
  return [...new Set(checks.map(({ version }) => version))];
}

/** The first check speaks for its group. If it names its version, the reason must not seem to hold in that alone. */
function reasonOf(group: CheckResult[]): string {
  const { detail, version } = group[0] as CheckResult;
  const others = new Set(group.map((check) => check.version).filter((each) => each !== version));
  return others.size > 0 && detail.includes(version) ? `${detail} Likewise in ${[...others].join(", ")}.` : detail;
}

function isError({ level }: Finding): boolean {
  return level === "error";
}

/** Each version has its own URLs and number, so those do not make two messages differ. */
function gist(message: string): string {
  return message.replace(/https?:\/\/[^\s"]+/g, "URL").replace(/\b[01]\.\d\b/g, "VERSION");
}
