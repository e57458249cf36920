import { describe, expect, test } from "vitest";
import type { Scenario, ScenarioChange, ScenarioRead } from "../../src/check/company/scenario.ts";
import { OPERATION_SUITES } from "../../src/check/company/suites/operations/index.ts";
import type { Report } from "../../src/check/report.ts";
import { operationDefects } from "./operations-defects.ts";
import { NOODLES, on, overlapping, readAsk, useBackDoor } from "./operations-proxy.ts";
import { plantDefects, useLab } from "./planting.ts";
import { editing, type Spoiler } from "./proxy.ts";

const lab = useLab({ scenario: NOODLES, only: ["operation"], versions: ["1.0"] }, { isOneVisitor: true });
const backDoor = useBackDoor(lab);

plantDefects(OPERATION_SUITES, operationDefects(backDoor.perform), lab);

const ours = ({ checks }: Report) => checks.filter(({ id }) => id.startsWith("operation."));
const notPassed = (report: Report) => ours(report).filter(({ status }) => status !== "pass");
const FEW = ["scenario", "performed", "repeat-once", "wrong-revision"].map((name) => `operation.${name}`);

test("the lab passes in Operations v1 and v2 too, and its order is left as it was", async () => {
  const before = await backDoor.count();
  const report = await lab.check({ versions: ["0.3", "0.1"] });
  expect(notPassed(report)).toEqual([]);
  expect(ours(report).length).toBeGreaterThan(70);
  expect(await backDoor.count()).toBe(before);
});

test("without a change in the scenario, each check is skipped and nothing is sent but reads", async () => {
  const methods = new Set<string>();
  const report = await lab.check({ scenario: {} }, (sent, pass) => methods.add(sent.method) && pass());
  expect(new Set(ours(report).map(({ status }) => status))).toEqual(new Set(["skip"]));
  expect([...methods]).toEqual(["GET"]);
});

describe("a scenario that does not fit gets one finding, and no pass", () => {
  const read = (changes: object) => ({ read: { ...(NOODLES.read as ScenarioRead), ...changes } });
  const change = (changes: object) => ({ change: { ...(NOODLES.change as ScenarioChange), ...changes } });
  test.each<[Scenario, string]>([
    [read({ tool: "my_order" }), 'read.tool is "my_order", which is neither an operationId nor an MCP tool'],
    [read({ count: "/orders/0/id" }), "which is no number and no list"],
    [read({ count: "/order/0/items" }), "read.count stayed at 0"],
    [change({ input: { order_id: "{/orders/0/number}" } }), 'asks for "{/orders/0/number}"'],
    [change({ input: {} }), "order_id is missing"],
    [change({ input: { order_id: "{/orders/0/id}" } }), '"nothing_to_change", and gave no operation'],
    [change({ tool: "menu", input: {} }), "Name an action that needs approval"],
  ])("$1", async (changes, message) => {
    const report = await lab.check({ scenario: { ...NOODLES, ...changes } });
    expect(report.findings).toMatchObject([{ rule: "operation.scenario", message: expect.stringContaining(message) }]);
    expect(notPassed(report)).toEqual(ours(report));
  });

  test("an undo that undoes nothing is tried once", async () => {
    const before = await backDoor.count();
    const report = await lab.check({ scenario: { ...NOODLES, undo: NOODLES.change } });
    expect(report.findings).toMatchObject([
      { message: "The undo moved the count by 1, where it should move it by -1." },
    ]);
    expect(await backDoor.count()).toBe(before + 2);
  });
});

describe("a Company that differs from the lab, as the text allows, passes", () => {
  test("with MCP alone", async () => {
    const mcpOnly = editing(/poppy\.json$/, ({ json }) => {
      json.apis = json.apis.filter(({ type }: { type: string }) => type === "mcp");
    });
    expect(notPassed(await lab.check({ only: FEW }, mcpOnly))).toEqual([]);
  });

  test("with 503 while it works", async () => {
    const busy = on("approval", ({ earlier }, answer) => {
      if (earlier > 0) return;
      answer.headers.set("retry-after", "0");
      Object.assign(answer, { status: 503, json: {} });
    });
    expect(notPassed(await lab.check({ only: FEW }, busy))).toEqual([]);
  });

  test("with its own refusal for unfinished work", async () => {
    const busy = on("approval", ({ underWay }, answer) => {
      if (underWay > 0) Object.assign(answer, { status: 409, json: { error: "request_in_progress" } });
    });
    expect(notPassed(await lab.check({ only: ["operation.race-no-failure"] }, overlapping(busy)))).toEqual([]);
  });

  test("with in_progress while it works", async () => {
    const busy = on("approval", (_, { json, headers }) => {
      headers.set("retry-after", "0");
      if (json.state === "succeeded") Object.assign(json, { state: "in_progress", result: null });
    });
    expect(notPassed(await lab.check({ only: FEW, versions: ["0.1"] }, busy))).toEqual([]);
  });

  test("with a read that lags, which still shows a change that is made twice", async () => {
    // After each approval, the next read gets the answer of the one before.
    const lagging = (spoil: Spoiler): Spoiler => {
      let [shown, isBehind] = ["", false];
      const reads = editing(/\/orders$/, (answer) => {
        if (isBehind) answer.json = JSON.parse(shown);
        [shown, isBehind] = [JSON.stringify(answer.json), false];
      });
      return (sent, pass) => {
        isBehind ||= !!readAsk(sent).approval;
        return sent.method === "GET" ? reads(sent, pass) : spoil(sent, pass);
      };
    };
    const sound = lagging((_, pass) => pass());
    expect(notPassed(await lab.check({ only: FEW }, sound))).toEqual([]);
    const twice = lagging(on("approval", ({ earlier }) => earlier > 0 && backDoor.perform()));
    expect((await lab.check({ only: FEW }, twice)).findings).toMatchObject([{ rule: "operation.repeat-once" }]);
  });
});
