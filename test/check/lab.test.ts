import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { Report } from "papaver/check";
import { expect, test } from "vitest";
import { COMPANY_RULES } from "../../src/check/company/selection.ts";
import { VERSIONS } from "../../src/check/versions.ts";
import { papaver, ROOT, type RunningLab, runLab } from "../cli/process.ts";

/** The built command, given the noodle bar's host without a scheme. */
async function check({ store, home }: RunningLab, ...args: string[]) {
  const { status, stdout, stderr } = await papaver(["check", new URL(store).host, "--json", ...args], { home }).ended;
  const report: Report = JSON.parse(stdout);
  expect(report.findings, stdout.slice(0, 300) + stderr).toEqual([]);
  expect([status, report.ok, report.version]).toEqual([0, true, "1.0"]);
  return report;
}

test("each rule has an id of its own, and there are enough of them", () => {
  const ids = COMPANY_RULES.map(({ id }) => id);
  expect(ids.filter((id, index) => ids.indexOf(id) !== index)).toEqual([]);
  expect(COMPANY_RULES.filter(({ versions }) => versions.includes("1.0")).length).toBeGreaterThanOrEqual(200);
  expect(COMPANY_RULES.filter(({ versions }) => versions.includes("0.1")).length).toBeGreaterThanOrEqual(80);
});

test("signed in and with the scenario, the lab passes every check in every version", async () => {
  const scenario = join(ROOT, "examples", "noodles.scenario.json");
  const { checks } = await check(await runLab(["--https"]), "--sign-in", "auto", "--scenario", scenario);
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(new Set(checks.map(({ id }) => id)).size).toBe(checks.length);
  expect(new Set(checks.map(({ version }) => version))).toEqual(new Set(VERSIONS));
  expect(checks.filter(({ version }) => version === "1.0").length).toBeGreaterThanOrEqual(200);
  expect(checks.filter(({ version }) => version === "0.1").length).toBeGreaterThanOrEqual(80);
}, 180_000);

test("without a scenario, a signed-in run against the plain-HTTP lab is good and changes nothing", async () => {
  const lab = await runLab();
  const { checks } = await check(lab, "--sign-in", "auto", "--protocol", "1.0,0.1");
  expect(checks.filter(({ status }) => status === "pass").length).toBeGreaterThanOrEqual(200);
  await lab.stop();
  const database = new DatabaseSync(join(lab.home, "lab.db"));
  const rowsOf = (query: string) => database.prepare(`select * from ${query}`).all();
  const [copies, codes] = [rowsOf("lab_copies"), rowsOf("lab_codes")];
  database.close();
  // Reading the orders makes a copy, with the first version of each.
  const versions = copies.flatMap(({ state }) => JSON.parse(`${state}`).orders.map(({ version }) => version));
  expect([new Set(versions), codes]).toEqual([new Set([1]), []]);
}, 120_000);
