import { expect, test } from "vitest";
import { useLab } from "../check/planting.ts";

const lab = useLab();

test("the checker finds no error in the guesthouse", async () => {
  const target = lab.store().replace("noodles.", "stays.");
  const report = await lab.check({ target, versions: ["1.0"], scenario: undefined });
  expect(report.findings.filter(({ level }) => level === "error")).toEqual([]);
  expect(report.ok).toBe(true);
  expect(report.checks.filter(({ status }) => status === "pass").length).toBeGreaterThan(50);
}, 60_000);
