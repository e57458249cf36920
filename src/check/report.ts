import type { Level } from "./rules.ts";

/** The page that a finding's `guide` points into. */
export const GUIDE = "docs/reference/poppy-json.md";

/** Something that is wrong, and what to do about it. */
export interface Finding {
  /** The `id` of the check that found it. */
  rule: string;
  level: Level;
  /** The JSON Pointer of the field at fault in `poppy.json`, or of where a missing one belongs. */
  pointer: string | null;
  message: string;
  fix: string;
  /** Such as "1.0 §5.3". */
  section: string | null;
  /** Where in a file, counted from 1. */
  line?: number;
  column?: number;
  /** The part of the guide that explains it. */
  guide?: string;
}

/** What became of one check. A skipped one proves nothing. */
export interface CheckResult {
  /** The rule's. In a version other than the report's own, `@` and that version follow. */
  id: string;
  title: string;
  version: string;
  requirements: string[];
  status: "pass" | "fail" | "warn" | "skip";
  /** What was seen. For a skipped check, why, and how to unlock it. */
  detail: string;
}

/** All that a run found. */
export interface Report {
  /** Whether no finding is an error. */
  ok: boolean;
  /** The `protocol_version` of the file or of the well-known document, if it has one. */
  version: string | null;
  findings: Finding[];
  checks: CheckResult[];
}

/** A check's result, with its findings. */
export interface Outcome {
  result: CheckResult;
  findings: Finding[];
  /** What the check threw, if the checker itself is at fault. */
  crash?: { error: unknown };
}

export function reportOf(version: string | null, outcomes: readonly Outcome[]): Report {
  const findings = outcomes.flatMap((outcome) => outcome.findings);
  const ok = findings.every(({ level }) => level !== "error");
  return { ok, version, findings, checks: outcomes.map(({ result }) => result) };
}
