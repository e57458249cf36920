import { messageOf, PapaverError } from "../protocol/errors.ts";
import { printable } from "../protocol/text.ts";
import type { Finding, Outcome } from "./report.ts";
import { type Rule, requirementsIn, sectionOf } from "./rules.ts";
import type { Version } from "./versions.ts";

const MAX_DETAIL = 600;
/** A peer decides how many faults there are, and must not decide how long a report is. */
const MAX_FAULTS = 100;

/** One place where a rule is broken. Its `fix` replaces the rule's own. */
export type Fault = Pick<Finding, "message"> & Partial<Pick<Finding, "pointer" | "fix" | "line" | "column" | "guide">>;

/** The peer broke the rule that is being checked. */
export class Failure extends Error {
  readonly faults: readonly Fault[];

  constructor(faults: readonly Fault[]) {
    super(faults.map(({ message }) => message).join(" "));
    this.faults = faults;
  }
}

/** The rule could not be tried. */
export class Skip extends Error {}

export function fail(message: string, pointer: string | null = null): never {
  throw new Failure([{ message, pointer }]);
}

export function demand(holds: unknown, message: string, pointer: string | null = null): asserts holds {
  if (!holds) fail(message, pointer);
}

/** Say why, and how to unlock it where the user can. */
export function skip(reason: string): never {
  throw new Skip(reason);
}

/** Whether the peer is to blame for it: a broken rule, or an exchange that hung, was cut or ran past a limit. */
export function isPeersFault(error: unknown): error is Failure | PapaverError {
  return error instanceof Failure || error instanceof PapaverError;
}

/** Tries a rule. What `attempt` gives is the detail of a pass. A peer's text leaves here fit to print. */
export async function judge(rule: Rule, version: Version, id: string, attempt: () => unknown): Promise<Outcome> {
  const about = { id, title: rule.title, version, requirements: requirementsIn(rule, version) };
  const plain = (text: string): string => printable(text, MAX_DETAIL);
  try {
    const seen = await attempt();
    return {
      result: { ...about, status: "pass", detail: plain(typeof seen === "string" ? seen : rule.title) },
      findings: [],
    };
  } catch (error) {
    if (error instanceof Skip)
      return { result: { ...about, status: "skip", detail: plain(error.message) }, findings: [] };
    if (!isPeersFault(error)) {
      // The rule was not tried to its end, so it is neither passed nor held against the peer.
      const message = plain(`The checker itself failed here: ${messageOf(error)}`);
      const fix = "Nothing is known about this rule. Please report the fault to Papaver.";
      const finding: Finding = { rule: id, level: "warning", pointer: null, message, fix, section: null };
      return { result: { ...about, status: "skip", detail: message }, findings: [finding], crash: { error } };
    }
    const faults = error instanceof Failure ? error.faults.slice(0, MAX_FAULTS) : [{ message: error.message }];
    const findings = faults.map(({ message, pointer = null, fix = rule.fix, ...place }: Fault) => ({
      rule: id,
      level: rule.level,
      pointer,
      message: plain(message),
      fix: plain(fix),
      section: sectionOf(rule, version),
      ...place,
    }));
    const status = rule.level === "error" ? "fail" : "warn";
    return { result: { ...about, status, detail: plain(error.message) }, findings };
  }
}

/** For `catch`, where something that cannot be tried only makes a list shorter. */
export function noneIfSkipped(error: unknown): [] {
  if (error instanceof Skip) return [];
  throw error;
}
