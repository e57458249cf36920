import { Skip } from "../verdicts.ts";
import type { FileRule, Flaw, Subject } from "./rule.ts";
import { FILE_RULES } from "./rules/index.ts";

export interface Inspection {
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
