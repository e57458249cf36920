import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { perform } from "../../examples/check-agent.ts";
import { isWindows, papaver, ROOT, temporaryFolder } from "./process.ts";

const node = (...args) => [process.execPath, ...args].map((arg) => `"${arg}"`).join(" ");
const DRIVER = node(join(ROOT, "examples", "check-agent.ts"));
const ONE_TASK = ["--only", "agent-user.stable", "--protocol", "1.0"];

async function check(...args) {
  const { status, stdout, stderr } = await papaver(["check-agent", "--json", ...args]).ended;
  return { status, stderr, ...JSON.parse(stdout) };
}

test("--run drives the example over HTTPS", async () => {
  const { status, checks } = await check("--https", "--run", DRIVER, ...ONE_TASK);
  expect(checks.map(({ status }) => status)).toEqual(["pass", "pass"]);
  expect(status).toBe(0);
});

test("without --run it lists the tasks, and reports once an Agent has done them", async () => {
  const run = papaver(["check-agent", "--json", ...ONE_TASK]);
  const address = await vi.waitFor(() => /http:\S+tasks\.json/.exec(run.output.stderr)[0], 20_000);
  const [task] = await (await fetch(address)).json();
  const line = `${task.steps[0].domain}  call menu`;
  expect(run.output.stderr).toContain(line);
  expect(await (await fetch(new URL("/", address))).text()).toContain(line);
  await perform(task);
  const { status, stdout } = await run.ended;
  expect(JSON.parse(stdout).checks.map(({ status }) => status)).toEqual(["pass", "pass"]);
  expect(status).toBe(0);
});

test.skipIf(isWindows)("Ctrl+C before any visit is not ok", async () => {
  const run = papaver(["check-agent", "--json"]);
  await vi.waitFor(() => expect(run.output.stderr).toContain("Ctrl+C"), 20_000);
  const { status, stdout } = await run.stop("SIGINT");
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, findings: [{ rule: "agent-run.finishes" }] });
  expect(status).toBe(1);
});

test.skipIf(isWindows)("a program that hangs is ended with what it started", async () => {
  const file = join(temporaryFolder(), "pid");
  const { status, findings } = await check(
    ...ONE_TASK,
    "--timeout",
    "1",
    "--run",
    `sleep 60 & echo $! > "${file}"; yes >&2`,
  );
  expect({ status, findings }).toMatchObject({
    status: 1,
    findings: [{ message: expect.stringContaining("stopped after 1") }],
  });
  const pid = Number(readFileSync(file, "utf8"));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), 10_000);
});

test.skipIf(isWindows)("what a crashing program prints stays text", async () => {
  const page = join(temporaryFolder(), "report.html");
  const command = "echo '{\"ok\":true}'; printf '\\033[2J\\074script>broken' >&2; exit 3";
  const { status, stdout, stderr } = await papaver(["check-agent", ...ONE_TASK, "--html", page, "--run", command])
    .ended;
  expect(stdout).toMatch(/status\s+3.*<script>broken/s);
  expect(stdout + stderr).not.toContain("\u001b");
  expect(readFileSync(page, "utf8")).toMatch(/&(lt|#60);script&(gt|#62);broken/);
  expect(readFileSync(page, "utf8")).not.toContain("<script>");
  expect(status).toBe(1);
});

test("a crash is told by its message, however long its stack is", async () => {
  const { findings } = await check(...ONE_TASK, "--run", node("no-such-driver.js"));
  expect(findings[0].message).toMatch(/status 1.*Cannot find module.*no-such-driver\.js/);
});

test.for([
  ["--protocol", "2.0"],
  ["--jobs", "2"],
])("%s %s is wrong usage", async (args) => {
  expect(await check(...args)).toMatchObject({ status: 2, ok: false });
});
