import { checkAgent, terminalReport } from "papaver/check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { perform } from "../../examples/check-agent.ts";
import { AGENT_CHECKS, AGENT_RULES } from "../../src/check/agent/rules.ts";
import { temporaryFolder } from "../cli/process.ts";
import { DEFECTS } from "./agent-defects.ts";
import { performWith } from "./faulty-agent.ts";

test("our Agent passes every rule in every version, over HTTPS", { timeout: 120_000 }, async () => {
  vi.stubEnv("PAPAVER_HOME", temporaryFolder());
  onTestFinished(() => void vi.unstubAllEnvs());
  // Several tasks wait out a Retry-After, so more of them run at once than there are cores.
  const { checks } = await checkAgent({ run: (task) => perform(task), https: true, concurrency: 10 });
  expect(checks.filter(({ status }) => status !== "pass")).toEqual([]);
  expect(checks).toHaveLength(AGENT_RULES.flatMap(({ versions }) => versions).length);
});

describe("a planted defect breaks its rule", () => {
  test.concurrent.for(AGENT_CHECKS)("$id", async ({ id, level, versions }, { expect }) => {
    const defect = DEFECTS[id.replace("agent-", "")];
    const report = await checkAgent({
      run: (task) => performWith(defect, task),
      only: [id],
      versions: [defect.version ?? versions[0]],
    });
    expect(report.checks.find((check) => check.id === id)).toMatchObject({
      status: level === "error" ? "fail" : "warn",
    });
    expect(report.findings.map(({ rule }) => rule)).toEqual([id]);
  });
});

describe("an Agent that proves nothing", () => {
  const statuses = ({ checks }) => new Set(checks.slice(1).map(({ status }) => status));
  const versions = ["1.0"];

  test("passes nothing if it is idle", async () => {
    const report = await checkAgent({ run: async () => {}, versions });
    expect(report).toMatchObject({ ok: false, version: null, findings: [{ rule: "agent-run.finishes" }] });
    expect(statuses(report)).toEqual(new Set(["skip"]));
  });

  test("is told of every version that it left out", async () => {
    const report = await checkAgent({ run: async () => {}, only: ["agent-user"], versions: ["1.0", "0.3", "0.1"] });
    expect(terminalReport(report, "Agent")).toMatch(/no Company of 1\.0.*Likewise\s+in\s+0\.3,\s+0\.1\./s);
  });

  test("passes nothing if it crashes before the last step", async () => {
    const run = (task) =>
      perform({ ...task, steps: task.steps.slice(0, -1) }).then(() => Promise.reject(new Error("Out of memory")));
    const report = await checkAgent({ run, versions, only: ["agent-discovery", "agent-session"] });
    expect(report.findings).toMatchObject([{ message: expect.stringContaining("Out of memory") }]);
    expect(statuses(report)).toEqual(new Set(["skip"]));
  });

  test("does not pass a refusal by leaving the step out", async () => {
    const run = (task) => perform({ ...task, steps: task.steps.slice(-1) });
    const only = ["agent-discovery", "agent-approval", "agent-sign-in", "agent-error", "agent-conversation"];
    expect(statuses(await checkAgent({ run, versions, only }))).toEqual(new Set(["skip"]));
  });

  test("does not pass for the User's no if it approves nothing at all", async () => {
    const run = (task) => perform({ ...task, steps: task.steps.map((step) => ({ ...step, answer: "no" })) });
    expect(statuses(await checkAgent({ run, versions, only: ["agent-approval.needs-yes"] }))).toEqual(
      new Set(["skip"]),
    );
  });

  test("is left behind if it hangs", async () => {
    const report = await checkAgent({ run: () => new Promise(() => {}), versions, taskSeconds: 0.05 });
    expect(report.findings).toMatchObject([{ message: expect.stringContaining("stopped after 0.05 seconds") }]);
  });

  test("passes nothing if it floods", async () => {
    async function wire({ path }, send) {
      if (path === "/api/menu")
        for (let count = 0; count < 201; count++)
          if ((await send()).status === 429) return new Response(null, { status: 400 });
    }
    const report = await checkAgent({
      run: (task) => performWith({ wire }, task),
      versions,
      only: ["agent-discovery.newer-minor"],
    });
    expect(report.findings).toMatchObject([{ message: expect.stringContaining("over 200 requests") }]);
    expect(statuses(report)).toEqual(new Set(["skip"]));
  });
});

test("a version that the Agent does not speak is skipped", async () => {
  const run = async (task) => task.version === "0.3" && perform(task);
  const report = await checkAgent({ run, only: ["agent-user.stable"], versions: ["1.0", "0.3"] });
  expect(report).toMatchObject({ ok: true, version: "0.3" });
  expect(report.checks.map(({ id, status }) => `${id} ${status}`)).toEqual([
    "agent-run.finishes@1.0 skip",
    "agent-user.stable@1.0 skip",
    "agent-run.finishes pass",
    "agent-user.stable pass",
  ]);
});

test.for([[null], [[]], [{ toString: 1 }], ["\u001b[2J<script>"]])(
  "claims and bodies of %j give findings that are fit to print",
  async ([value]) => {
    const names = [
      "typ",
      "alg",
      "kid",
      "jwk",
      "aud",
      "sub",
      "sid",
      "jti",
      "iat",
      "exp",
      "htm",
      "htu",
      "cnf",
      "id",
      "message",
      "day",
    ];
    const members = Object.fromEntries(names.map((name) => [name, value]));
    const jwtOf = (part) => `${Buffer.from(JSON.stringify(part)).toString("base64url")}.`.repeat(2);
    const jwt = jwtOf({ ...members, poppy_dlg: jwtOf(members) });
    function wire(request) {
      if (!request.headers.has("poppy-session")) return;
      for (const name of ["poppy-session", "dpop"]) request.headers.set(name, jwt);
      if (request.body) request.body = JSON.stringify(members);
    }
    const only = [
      "agent-session",
      "agent-delegation",
      "agent-user",
      "agent-token.proof",
      "agent-approval.same-request",
      "agent-conversation.id-format",
    ];
    const report = await checkAgent({ run: (task) => performWith({ wire }, task), versions: ["1.0"], only });
    expect(report.findings.map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(["agent-session.type", "agent-session.id", "agent-conversation.id-format"]),
    );
    expect(report.checks.map(({ detail }) => detail).join()).not.toContain("\u001b");
  },
);

test.for([
  [{ only: ["agent-nothing"] }, /agent-nothing/],
  [{ versions: ["2.0"] }, /The versions are 1.0/],
  [{ only: ["agent-delegation"], versions: ["0.1"] }, /None of the chosen rules/],
])("refuses the options %j", async ([options, message]) => {
  await expect(checkAgent(options)).rejects.toThrow(message);
});
