import { misconfigured } from "../../protocol/errors.ts";
import { subjectOf } from "../reports/summary.ts";
import type { Rule } from "../rules.ts";
import { VERSIONS } from "../versions.ts";
import { ENDING, SERVED } from "./frame.ts";
import { type CheckLimits, type CompanyCheckOptions, DEFAULT_LIMITS } from "./options.ts";
import { SUITES } from "./suites.ts";

/** A timer that is set for longer fires at once. */
const MAX_LIMIT = 2 ** 31 - 1;

/** Every rule that a Company is held to. */
export const COMPANY_RULES: readonly Rule[] = [SERVED, ...SUITES.flatMap(({ checks }) => checks), ENDING];

export function isWanted({ id }: Rule, only: readonly string[] | undefined): boolean {
  return only?.some((name) => `${id}.`.startsWith(`${name}.`)) ?? true;
}

/** A name with a slip in it would select nothing, and nothing would then fail. */
export function checkSelection({ only, versions }: CompanyCheckOptions): void {
  if (only?.length === 0 || versions?.length === 0)
    throw misconfigured("An empty list of checks or versions selects nothing.");
  const version = versions?.find((stated) => !VERSIONS.some((known) => known === stated));
  if (version !== undefined)
    throw misconfigured(`There is no version "${version}". Choose from ${VERSIONS.join(", ")}.`);
  const name = only?.find((each) => !COMPANY_RULES.some((rule) => isWanted(rule, [each])));
  if (name === undefined) return;
  const ids = COMPANY_RULES.map(({ id }) => id);
  const near = ids.filter((id) => subjectOf(id) === subjectOf(name));
  const choices = near.length > 0 ? near : [...new Set(ids.map(subjectOf))].sort();
  throw misconfigured(`No check or subject is named "${name}". Choose from ${choices.join(", ")}.`);
}

export function readLimits(given: Partial<CheckLimits> = {}): CheckLimits {
  const read = (name: keyof CheckLimits): number => {
    const limit = given[name] ?? DEFAULT_LIMITS[name];
    if (Number.isInteger(limit) && limit > 0 && limit <= MAX_LIMIT) return limit;
    throw misconfigured(`limits.${name} must be a whole number from 1 to ${MAX_LIMIT}.`);
  };
  return { maxRequests: read("maxRequests"), timeoutMs: read("timeoutMs"), durationMs: read("durationMs") };
}
