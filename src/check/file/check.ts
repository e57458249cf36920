import { printable } from "../../protocol/text.ts";
import { type CheckResult, type Finding, type Outcome, type Report, reportOf } from "../report.ts";
import { requirementsIn } from "../rules.ts";
import { textAt } from "../values.ts";
import { findingsOf } from "./findings.ts";
import { type Inspection, inspectAll } from "./inspection.ts";
import type { CheckFileOptions } from "./options.ts";
import type { Subject } from "./rule.ts";
import { subjectOf } from "./subject.ts";

/** Checks a `poppy.json` of any version, offline. It throws only for a `domain` that is none. */
export function checkFile(content: Uint8Array | string, options: CheckFileOptions = {}): Report {
  const subject = subjectOf(content, options);
  const stated = textAt(subject.document, "protocol_version");
  const outcomes = inspectAll(subject).map((inspection) => outcomeOf(inspection, subject));
  return reportOf(stated === undefined ? null : printable(stated, 40), outcomes);
}

function outcomeOf({ rule, flaws, skipped }: Inspection, subject: Subject): Outcome {
  const { id, title, level } = rule;
  const { version } = subject;
  const findings: Finding[] = findingsOf(rule, flaws, subject);
  const broken = level === "error" ? "fail" : "warn";
  const status: CheckResult["status"] = skipped ? "skip" : findings.length > 0 ? broken : "pass";
  const detail = skipped ?? findings[0]?.message ?? title;
  return { result: { id, title, version, requirements: requirementsIn(rule, version), status, detail }, findings };
}
