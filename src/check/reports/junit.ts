import type { CheckResult, Finding, Report } from "../report.ts";
import { type Markup, markup } from "./markup.ts";
import { placeOf, subjectOf, tally } from "./summary.ts";

/** A report as JUnit XML, with a test suite for each subject. A warning passes, and is in its test's output. */
export function junitReport({ checks, findings }: Report, subject: string): string {
  const found = Map.groupBy(findings, ({ rule }) => rule);
  const suites = [...Map.groupBy(checks, ({ id }) => subjectOf(id))].map(([name, group]) => {
    const cases = group.map((check) => {
      const lines = (found.get(check.id) ?? []).map((finding) => findingLines(finding, subject));
      return markup`    <testcase classname="${name}" name="${check.id}">${outcomeOf(check, lines)}</testcase>\n`;
    });
    return markup`  <testsuite name="${name}" ${countsOf(group)}>\n${cases}  </testsuite>\n`;
  });
  const all = markup`<testsuites name="${subject}" ${countsOf(checks)}>\n${suites}</testsuites>`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${all.text}\n`;
}

function countsOf(checks: readonly CheckResult[]): Markup {
  const { fail, skip } = tally(checks);
  return markup`tests="${checks.length}" failures="${fail}" errors="0" skipped="${skip}"`;
}

function outcomeOf({ status, detail }: CheckResult, lines: Markup[]): Markup {
  if (status === "skip") return markup`<skipped message="${detail}"/>`;
  if (status === "fail") return markup`<failure message="${detail}">${lines}</failure>`;
  return status === "warn" ? markup`<system-out>${lines}</system-out>` : markup``;
}

function findingLines(finding: Finding, subject: string): Markup {
  const { level, message, section, fix, guide } = finding;
  const rows = Object.entries({ At: placeOf(finding, subject), Section: section, Fix: fix, Guide: guide });
  return markup`${level}: ${message}\n${rows.map(([label, text]) => text && markup`${label}: ${text}\n`)}`;
}
