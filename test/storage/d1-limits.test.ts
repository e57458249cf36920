import { action } from "papaver/company";
import { d1 } from "papaver/d1";
import { expect, onTestFinished, test } from "vitest";
import { Keyring } from "../../src/protocol/keyring.ts";
import { reseal } from "../../src/storage/resealing.ts";
import { having, openAppAndShop } from "../support/app.ts";
import { startD1 } from "../support/d1.ts";

test("an answer too large for a row is given once, and the call is settled without it", async () => {
  const server = await startD1(["DB"]);
  onTestFinished(server.stop);
  let runs = 0;
  const exportAll = action({
    name: "export_all",
    description: "Export.",
    http: "POST /exports",
    propose: () => ({ terms: { fee: 1 } }),
    run: () => ({ run: ++runs, text: "x".repeat(3_000_000) }),
  });
  const { connection } = await openAppAndShop({ storage: d1(server.bindingOf("DB")) }, { actions: [exportAll] });
  const { id } = having("needs_approval", await connection.call("export_all")).pending;
  const approve = async () => having("done", await connection.approve(id, { approver: "user" })).result;

  expect(Object(await approve()).text.length).toBe(3_000_000);
  expect([await approve(), runs, await connection.unknownCalls()]).toEqual([null, 1, []]);
});

test("a Company gives a result too large for a row once, and settles the operation without it", async () => {
  const server = await startD1(["DB"]);
  onTestFinished(server.stop);
  let runs = 0;
  // Fewer characters than a row has bytes, but three bytes each.
  const text = "€".repeat(1_000_000);
  const exportAll = action({
    name: "export_all",
    description: "Export.",
    http: "POST /exports",
    propose: () => ({ terms: { fee: 1 } }),
    run: () => ({ run: ++runs, text }),
  });
  const options = { storage: d1(server.bindingOf("DB")), actions: [exportAll] };
  const { connection, shop } = await openAppAndShop({}, options);
  const { id } = having("needs_approval", await connection.call("export_all")).pending;

  const { result } = having("done", await connection.approve(id, { approver: "user" }));
  expect([Object(result).text === text, runs]).toEqual([true, 1]);
  const { results } = await server.bindingOf("DB").prepare("select state, outcome from papaver_operations").all();
  expect(results).toEqual([{ state: "settled", outcome: '{"kind":"done"}' }]);
  expect(await shop.company.admin.unknownOperations()).toEqual([]);
});

test("a round of resealing leaves room in the 1,000 queries of an invocation, however many tables need it", async () => {
  const [old, next] = ["o".repeat(32), "n".repeat(32)];
  const row = { sealed: await new Keyring(old, "owner").seal("row", 1) };
  let queries = 0;
  const sealed = {
    listSealed: async (_table, _endings, limit) => ++queries && Array(Math.min(limit, 400)).fill(row),
    replaceSealed: async () => ++queries,
  };
  const parts = { store: { sealed }, keyring: new Keyring([next, old], "owner"), trace: { ok() {} } };
  const context = () => "row";
  const seals = { papaver_agent_grants: context, papaver_agent_approvals: context, papaver_agent_sessions: context };
  expect(await reseal(parts as never, seals)).toBe(true);
  expect(queries).toBe(502);
});
