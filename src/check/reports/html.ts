import { isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { counted } from "../../protocol/text.ts";
import type { CheckResult, Report } from "../report.ts";
import { Markup, markup } from "./markup.ts";
import { STYLES } from "./styles.ts";
import {
  describeTally,
  type Problem,
  placeOf,
  problemsIn,
  type SkipGroup,
  skipsIn,
  subjectOf,
  type Tally,
  tally,
  verdictOf,
  versionsIn,
} from "./summary.ts";

const WORDS: Record<keyof Tally, string> = { pass: "Passed", fail: "Failed", warn: "Warned", skip: "Skipped" };
const STATUSES = Object.keys(WORDS) as (keyof Tally)[];

/** A report as one HTML page, with no script and nothing to fetch. */
export function htmlReport(report: Report, subject: string): string {
  const counts = tally(report.checks);
  const mood = report.ok ? (counts.warn + counts.skip > 0 ? "warn" : "pass") : "fail";
  const section = (title: string, parts: Markup[]): Markup | false =>
    parts.length > 0 && markup`<section><h2>${title}</h2>\n${parts}</section>`;
  const problems = problemsIn(report).map((problem) => problemCard(problem, subject));
  const subjects = [...Map.groupBy(report.checks, ({ id }) => subjectOf(id))];
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Papaver check: ${subject}</title>
<style>${new Markup(STYLES)}</style>
</head>
<body>
<main>
<header>
<p class="brand">Papaver check${report.version && ` · Poppy ${versionsIn(report).join(", ")}`}</p>
<h1>${subject}</h1>
<p class="verdict ${mood}">${verdictOf(report)}</p>
${bar(counts)}
<dl class="counts">${STATUSES.map((status) => markup`<div class="${counts[status] > 0 ? status : "skip"}"><dt>${WORDS[status]}</dt><dd>${counts[status]}</dd></div>`)}</dl>
</header>
${section("What to fix", problems)}
${section("What could not be tried", skipsIn(report).map(skipFold))}
${section("Every check", subjects.map(subjectFold))}
</main>
</body>
</html>
`.text;
}

function bar(counts: Tally): Markup {
  const shown = STATUSES.filter((status) => counts[status] > 0);
  const parts = shown.map((status) => markup`<i class="${status}" style="flex-grow:${counts[status]}"></i>`);
  return markup`<div class="bar" aria-hidden="true">${parts}</div>`;
}

function problemCard(problem: Problem, subject: string): Markup {
  const { level, rule, section, versions, message, fix, guide } = problem;
  const place = placeOf(problem, subject);
  const row = (label: string, value: Markup | string | null | undefined): Markup | false =>
    Boolean(value) && markup`<dt>${label}</dt><dd>${value}</dd>`;
  const rows = [
    row("At", place && markup`<code>${place}</code>`),
    row("Fix", prose(fix)),
    row("Section", section),
    row("Versions", versions.join(", ")),
    row("Guide", guide && guideLink(guide)),
  ];
  return markup`<article class="${level === "error" ? "fail" : "warn"}">
<h3><span class="badge">${level}</span> <code>${rule}</code></h3>
<p>${message}</p>
<dl>${rows}</dl>
</article>\n`;
}

/** Only a page on this machine becomes a link. */
function guideLink(guide: string): Markup | string {
  const [, path = "", anchor = ""] = /^(.*\.md)(#.*)?$/s.exec(guide) ?? [];
  if (!isAbsolute(path)) return guide;
  return markup`<a href="${pathToFileURL(path).href + anchor}">${path.replace(/^.*[\\/]/s, "") + anchor}</a>`;
}

function skipFold({ reason, checks }: SkipGroup): Markup {
  const items = checks.map(
    ({ id, title }) => markup`<li><div>${prose(title)}<small><code>${id}</code></small></div></li>`,
  );
  return fold(markup`<span>${reason}</span><small>${counted(checks.length, "check")}</small>`, items);
}

function subjectFold([name, checks]: [string, CheckResult[]]): Markup {
  const counts = tally(checks);
  return fold(markup`<b>${name}</b><small>${describeTally(counts)}</small>${bar(counts)}`, checks.map(checkItem));
}

function checkItem({ id, title, status, detail, requirements }: CheckResult): Markup {
  const seen = detail !== title && markup`<small>${detail}</small>`;
  const names = markup`<small><code>${[id, ...requirements].join(" · ")}</code></small>`;
  return markup`<li><span class="badge ${status}">${status}</span><div>${prose(title)}${seen}${names}</div></li>\n`;
}

/** Rules put names between backticks. */
function prose(text: string): Markup {
  return markup`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part))}`;
}

function fold(summary: Markup, items: Markup[]): Markup {
  return markup`<details><summary>${summary}</summary><ul>${items}</ul></details>\n`;
}
