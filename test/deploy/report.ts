import type { Report } from "papaver/check";
import { expect } from "vitest";

/** No error and no warning, and each of these subjects was really tried. */
export function expectClean({ findings, checks }: Report, subjects: string[]) {
  expect(findings.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([]);
  const passed = checks.filter(({ status }) => status === "pass").map(({ id }) => id.split(".")[0]);
  expect([...new Set(passed)]).toEqual(expect.arrayContaining(subjects));
}
