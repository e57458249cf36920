import { styleText } from "node:util";
import { counted } from "../../protocol/text.ts";
import type { CheckResult, Report } from "../report.ts";
import {
  describeTally,
  type Problem,
  placeOf,
  plain,
  problemsIn,
  ruleOf,
  type SkipGroup,
  skipsIn,
  subjectOf,
  tally,
  verdictOf,
  versionsIn,
} from "./summary.ts";

/** Options of {@link terminalReport}. */
export interface TerminalOptions {
  /** Default: none. */
  colour?: boolean | undefined;
  /** Lists every check. */
  verbose?: boolean | undefined;
}

type Style = "red" | "yellow" | "green" | "dim" | "bold";
type Paint = (style: Style, text: string) => string;

const STYLES: Record<CheckResult["status"], Style> = { pass: "green", fail: "red", warn: "yellow", skip: "dim" };
const NAMED_SKIPS = 4;

/** A report as text for people. `subject` names what was checked. */
export function terminalReport(report: Report, subject: string, { colour, verbose }: TerminalOptions = {}): string {
  const paint: Paint = (style, text) =>
    colour ? styleText(style, plain(text), { validateStream: false }) : plain(text);
  const versions = versionsIn(report);
  const counts = tally(report.checks);
  const mood = report.ok ? (counts.warn + counts.skip > 0 ? "yellow" : "green") : "red";
  const blocks = [
    [`${paint("bold", subject)}${report.version ? paint("dim", ` (Poppy ${versions.join(", ")})`) : ""}`],
    ...problemsIn(report).map((problem) => problemLines(problem, subject, versions.length > 1, paint)),
    ...skipsIn(report).map((group) => skipLines(group, paint)),
    verbose ? report.checks.map((check) => checkLine(check, paint)) : subjectLines(report, paint),
    [`${paint(mood, verdictOf(report))} ${counted(report.checks.length, "check")}: ${describeTally(counts)}.`],
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n")}\n`;
}

function problemLines(problem: Problem, subject: string, namesVersions: boolean, paint: Paint): string[] {
  const { level, rule, section, versions, message, fix, guide } = problem;
  const about = [section, namesVersions && `in ${versions.join(", ")}`].filter(Boolean).join("; ");
  const row = (label: string, text: string | undefined): string[] =>
    text ? [`  ${paint("dim", label.padEnd(7))}${plain(text)}`] : [];
  return [
    `${paint(level === "error" ? "red" : "yellow", level)} ${paint("bold", rule)}${about && paint("dim", ` (${about})`)}`,
    `  ${plain(message)}`,
    ...row("At", placeOf(problem, subject)),
    ...row("Fix", fix),
    ...row("Guide", guide),
  ];
}

function skipLines({ reason, checks }: SkipGroup, paint: Paint): string[] {
  const rules = [...new Set(checks.map(({ id }) => ruleOf(id)))];
  const more = rules.length > NAMED_SKIPS ? ` and ${rules.length - NAMED_SKIPS} more` : "";
  return [
    `${paint("bold", `${checks.length} skipped:`)} ${plain(reason)}`,
    `  ${paint("dim", rules.slice(0, NAMED_SKIPS).join(", ") + more)}`,
  ];
}

function subjectLines({ checks }: Report, paint: Paint): string[] {
  const subjects = [...Map.groupBy(checks, ({ id }) => subjectOf(id))];
  const width = Math.max(0, ...subjects.map(([name]) => name.length)) + 2;
  return subjects.map(([name, group]) => {
    const counts = tally(group);
    const worst = (["fail", "warn", "skip"] as const).find((status) => counts[status] > 0) ?? "pass";
    return `  ${plain(name.padEnd(width))}${paint(STYLES[worst], describeTally(counts))}`;
  });
}

function checkLine({ id, status, detail }: CheckResult, paint: Paint): string {
  return `  ${paint(STYLES[status], status)} ${plain(id)} ${paint("dim", detail)}`;
}
