import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import type { CheckResult, Report } from "../check/report.ts";
import { htmlReport } from "../check/reports/html.ts";
import { jsonReport } from "../check/reports/json.ts";
import { junitReport } from "../check/reports/junit.ts";
import { terminalReport } from "../check/reports/terminal.ts";
import { messageOf } from "../protocol/errors.ts";
import { printable } from "../protocol/text.ts";
import { textArgument } from "./arguments.ts";
import { complain } from "./output.ts";

const CLEAR_LINE = "\r\x1b[K";

export interface ReportFlags {
  json?: boolean | undefined;
  junit?: string | undefined;
  html?: string | undefined;
  verbose?: boolean | undefined;
}

export function addReportOptions(command: Command): Command {
  return command
    .option("--json", "print the report as one JSON value")
    .option("--junit <file>", "also write the report as JUnit XML", textArgument)
    .option("--html <file>", "also write the report as one HTML page", textArgument)
    .option("--verbose", "list every check, and not only what is wrong");
}

/** Prints and writes a report. The exit status becomes 1 if the report has an error, or a file cannot be written. */
export function deliverReport(found: Report, subject: string, { json, junit, html, verbose }: ReportFlags): void {
  const report = withGuidePaths(found);
  const colour = isTerminal(process.stdout) && !process.env.NO_COLOR;
  process.stdout.write(json ? jsonReport(report) : terminalReport(report, subject, { colour, verbose }));
  if (junit) save(junit, junitReport(report, subject));
  if (html) save(html, htmlReport(report, subject));
  if (!report.ok) process.exitCode = 1;
}

/** On standard error. A terminal gets one line that is rewritten, and a log gets a line for each quarter. */
export function showProgress({ id }: CheckResult, done: number, total: number): void {
  const { stderr } = process;
  const quarter = (count: number): number => Math.floor((4 * count) / total);
  if (isTerminal(stderr)) {
    const line = printable(`Checked ${done} of ${total}: ${id}`, (stderr.columns || 80) - 1);
    stderr.write(CLEAR_LINE + (done < total ? line : ""));
  } else if (total >= 100 && quarter(done) > quarter(done - 1)) stderr.write(`Checked ${done} of ${total}.\n`);
}

/** Says something on standard error, in place of the line of progress. */
export function announce(text: string): void {
  process.stderr.write(`${isTerminal(process.stderr) ? CLEAR_LINE : ""}${printable(text, 8000)}\n`);
}

function isTerminal(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== "dumb";
}

/** The docs are in the package, wherever that is installed. */
function withGuidePaths(report: Report): Report {
  const root = dirname(createRequire(import.meta.url).resolve("papaver/package.json"));
  const findings = report.findings.map((finding) =>
    finding.guide?.startsWith("docs/") ? { ...finding, guide: join(root, finding.guide) } : finding,
  );
  return { ...report, findings };
}

/** It does not throw, since the report has been printed and `--json` allows no second value. */
function save(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  } catch (error) {
    complain(`The report could not be written to ${path}: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
