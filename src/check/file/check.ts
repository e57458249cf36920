import { printable } from "../../protocol/text.ts";
import { type CheckResult, type Finding, type Outcome, type Report, reportOf } from "../report.ts";
import { requirementsIn } from "../rules.ts";
import { textAt } from "../values.ts";
import { Skip } from "../verdicts.ts";
import { findingsOf } from "./findings.ts";
import type { FileRule, Flaw, Subject } from "./rule.ts";
import { FILE_RULES } from "./rules/index.ts";
import { type FileCheckOptions, subjectOf } from "./subject.ts";

/** Checks a `poppy.json` of any version, offline. It throws only for a `domain` that is none. */
export function checkFile(content: Uint8Array | string, options: FileCheckOptions = {}): Report {
  const subject = subjectOf(content, options);
  const stated = textAt(subject.document, "protocol_version");
  const outcomes = inspectAll(subject).map((inspection) => outcomeOf(inspection, subject));
  return reportOf(stated === undefined ? null : printable(stated, 40), outcomes);
}

interface Inspection {
  rule: FileRule;
  flaws: Flaw[];
  /** Why it could not be tried. */
  skipped?: string;
}

/** Tries each rule of the subject's version. */
export function inspectAll(subject: Subject): Inspection[] {
  return FILE_RULES.filter(({ versions }) => versions.includes(subject.version)).map((rule) => {
    try {
      return { rule, flaws: rule.inspect(subject) };
    } catch (error) {
      if (error instanceof Skip) return { rule, flaws: [], skipped: error.message };
      throw error;
    }
  });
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
