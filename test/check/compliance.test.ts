import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { findEvidence, idsInCode, readRequirements } from "../../scripts/compliance/evidence.ts";
import { compliancePage, PAGE } from "../../scripts/compliance/page.ts";

// Put together here, or this file would cite them.
const [first, second, unknown] = ["3-a", "3-b", "99-z"].map((part) => `1.0/${part}`) as [string, string, string];

test('docs/reference/compliance.md is what "npm run compliance" writes', () => {
  const written = compliancePage(readRequirements(), findEvidence());
  expect(readFileSync(PAGE, "utf8").split("\n")).toEqual(written.split("\n"));
});

test("an id counts in code, and not in a comment", () => {
  expect(idsInCode(`test("§§§§§§§§ // ${first}"); /* ${second} */ // ${second}`)).toEqual([first]);
});

test("an unknown id is refused, with who cites it", () => {
  const evidence = [{ kind: "check" as const, name: "own.rule", requirements: [unknown] }];
  expect(() => compliancePage(readRequirements(), evidence)).toThrow(`own.rule cites ${unknown}`);
});
