import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { QUICK } from "../../torture/plan.ts";
import type { Report } from "../../torture/report.ts";
import { runTorture } from "../../torture/run.ts";
import { papaver, ROOT } from "../cli/process.ts";
import { describeWithPostgres } from "../support/postgres.ts";

const SLOW = { timeout: 180_000 };

function torture(args: string[], env: Record<string, string> = {}) {
  const run = papaver(args, { node: [join(ROOT, "scripts", "run.js"), "torture"], env });
  // It must get the chance to remove its database.
  onTestFinished(async () => void (await run.stop()));
  return run.ended;
}

function sabotage(SABOTAGE: string) {
  return { SABOTAGE, NODE_OPTIONS: `--import=${new URL("sabotage.ts", import.meta.url)}` };
}

function brokenIn({ verdicts }: Report) {
  return Object.fromEntries(verdicts.flatMap(({ id, offenders }) => (offenders.length > 0 ? [[id, offenders]] : [])));
}

async function quickRun(env?: Record<string, string>) {
  const { status, stdout } = await torture(["--quick", "--json", "--seed", "1"], env);
  const report: Report = JSON.parse(stdout);
  return { status, report, broken: brokenIn(report) };
}

describeWithPostgres("the torture run", () => {
  test("passes, having put every promise to the test", SLOW, async () => {
    const { status, report, broken } = await quickRun();
    expect(broken).toEqual({});
    expect(report.verdicts.filter(({ checked }) => checked === 0)).toEqual([]);
    expect(report).toMatchObject({ passed: true, seed: 1, counts: { kills: 5, restarts: 2 } });
    expect(status).toBe(0);
  });

  test("fails without the atomic claim, and names what was paid twice", SLOW, async () => {
    const { status, broken } = await quickRun(sabotage("claim"));
    expect(broken.twice).toContainEqual(expect.stringMatching(/^invoice-\d+ \(op_/));
    expect(status).toBe(1);
  });

  test("fails on each other promise when the storage breaks it", SLOW, async ({ signal }) => {
    const env = sabotage("terms,outcomes,settling,rereading,revocation,retry,messages");
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    const plan = { ...QUICK, approvals: 60, messages: 30, refreshes: 30, kills: 0, restarts: 0 };
    const broken = brokenIn(await runTorture({ seed: 1, plan, signal, onProgress() {} }));
    expect(broken).toMatchObject({
      unapproved: expect.arrayContaining([expect.stringMatching(/^invoice-\d*7 /)]),
      falseFailure: expect.any(Array),
      falseSuccess: expect.any(Array),
      unsettled: [expect.stringMatching(/^invoice-2 /)],
      messageLost: expect.arrayContaining(["chat-1/3.0"]),
      messageRepeated: ["chat-1/1.0"],
      messageOrder: ["chat-1"],
      revokedHonoured: expect.any(Array),
      grantLost: expect.any(Array),
    });
    expect(broken).not.toHaveProperty("twice");
  });
});

test("refuses a seed that is no whole number", async () => {
  expect(await torture(["--seed", "1.5"])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("whole number"),
  });
});
