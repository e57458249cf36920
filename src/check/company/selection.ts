import { misconfigured } from "../../protocol/errors.ts";
import { subjectOf } from "../reports/summary.ts";
import type { Rule } from "../rules.ts";
import { VERSIONS } from "../versions.ts";
import { ENDING, SERVED } from "./frame.ts";
import type { CheckCompanyOptions } from "./options.ts";
import { SUITES } from "./suites.ts";

/** Every rule that a Company is held to. */
export const COMPANY_RULES: readonly Rule[] = [SERVED, ...SUITES.flatMap(({ checks }) => checks), ENDING];

export function isWanted({ id }: Rule, only: readonly string[] | undefined): boolean {
  return only?.some((name) => `${id}.`.startsWith(`${name}.`)) ?? true;
}

/** A name with a slip in it would select nothing, and nothing would then fail. */
export function checkSelection({ only, versions }: CheckCompanyOptions): void {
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
