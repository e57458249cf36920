import { action, Refusal, TermsChanged } from "papaver/company";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { approvalOf, replyOf } from "../support/raw-agent.ts";
import { visitShop } from "../support/shop.ts";
import { expectError } from "./expectations.ts";
import { faultyStorage } from "./faulty-storage.ts";
import { CHANGE, expectUnsettled, gate, MOVED, operationIn, proposeChange, SATURDAY } from "./proposals.ts";

const failure = new Error("The kitchen did not answer.");
const throwing = (error: unknown) => vi.fn(() => Promise.reject(error));

/** An operation whose `run` threw, before or after its effect. */
async function interrupted(hook: "beforeEffect" | "afterEffect") {
  const proposed = await proposeChange();
  const run = throwing(failure);
  proposed.shop.hooks[hook] = run;
  expectUnsettled(await proposed.approve());
  expect(proposed.shop.takeFaults()).toEqual([failure]);
  return { ...proposed, run };
}

describe("a run", () => {
  test("that refuses is not run again, and its Refusal is repeated (operations-3/7-b)", async () => {
    const { shop, approve } = await proposeChange();
    shop.hooks.beforeEffect = throwing(new Refusal("card_declined", "The card was declined.", { status: 402 }));
    expectError(await approve(), 402, "card_declined");
    shop.hooks.beforeEffect = undefined;
    expectError(await approve(), 402, "card_declined", "The card was declined.");
    expect(shop.ledger).toEqual([]);
  });

  test("that finds its terms changed gives a new revision, and the old one is dead (operations-3/6-w)", async () => {
    const { shop, operation, approve } = await proposeChange();
    shop.hooks.beforeEffect = throwing(new TermsChanged());
    const next = operationIn(await approve());
    shop.hooks.beforeEffect = undefined;
    expect(next.operation_id).toBe(operation.operation_id);
    expect(next.revision).not.toBe(operation.revision);
    expect(operationIn(await approve())).toEqual(next);
    expect(shop.ledger).toEqual([]);
    expect(await approve(next)).toMatchObject(MOVED);
  });

  test("that is under way gives 503 to a copy, and is not asked about (operations-3/6-t, operations-3/7-e)", async () => {
    const { shop, approve } = await proposeChange();
    const slow = gate();
    Object.assign(shop.hooks, { beforeEffect: slow.wait, recover: () => ({ outcome: "never" }) });
    const first = approve();
    await slow.reached;
    shop.advance(19);
    await shop.company.maintain();
    expectUnsettled(await approve());
    slow.open();
    expect(await first).toMatchObject(MOVED);
  });

  test("that throws is never run again or forgotten (operations-3/7-a, operations-3/7-c, operations-3/7-e)", async () => {
    const { shop, user, approve, run } = await interrupted("beforeEffect");
    expectUnsettled(await approve());
    shop.advance(80 * 86_400);
    await shop.company.maintain();
    await user.refresh();
    expectUnsettled(await approve());
    expect(run).toHaveBeenCalledOnce();
  });

  /** An approval whose `run` outlasts its time. `finish` lets that go on, and waits for its outcome to be stored. */
  async function timedOut() {
    const proposed = await proposeChange({ lifetimes: { run: 0.02 } });
    const { shop, user, operation } = proposed;
    const slow = gate();
    const work: Promise<unknown>[] = [];
    shop.hooks.beforeEffect = slow.wait;
    const request = new Request(...(await user.prepare(CHANGE, { json: SATURDAY, headers: approvalOf(operation) })));
    expectUnsettled(await replyOf(await shop.company.fetch(request, { waitUntil: (promise) => work.push(promise) })));
    shop.advance(1);
    const finish = () => {
      slow.open();
      return Promise.all(work);
    };
    return { ...proposed, finish };
  }

  test("that takes too long gives 503, and settles the operation when it ends (operations-3/7-e)", async () => {
    const { shop, approve, finish } = await timedOut();
    shop.hooks.recover = () => ({ outcome: "unknown" });
    expectUnsettled(await approve());
    await finish();
    expect(await approve()).toMatchObject(MOVED);
    expect(shop.ledger).toHaveLength(1);
  });

  test("that happens after recover said never is reported to the Company", async () => {
    const { shop, approve, finish } = await timedOut();
    shop.hooks.recover = () => ({ outcome: "never" });
    expectError(await approve(), 409, "not_performed");
    await finish();
    expect(shop.takeFaults()).toMatchObject([{ code: "outcome_conflict" }]);
  });

  test("is answered even if the host's waitUntil throws (operations-3/7-e)", async () => {
    const { shop, user, operation } = await proposeChange();
    const request = new Request(...(await user.prepare(CHANGE, { json: SATURDAY, headers: approvalOf(operation) })));
    const waitUntil = () => {
      throw failure;
    };
    expect(await replyOf(await shop.company.fetch(request, { waitUntil }))).toMatchObject(MOVED);
    expect(shop.takeFaults()).toEqual([failure]);
  });

  test("whose outcome cannot be stored gives 503, and is recovered (operations-3/7-e)", async () => {
    const database = faultyStorage();
    const { shop, approve } = await proposeChange({ storage: database.storage });
    shop.hooks.afterEffect = () => Object.assign(database, { failing: /"papaver_operations"/ });
    expectUnsettled(await approve());
    expect(shop.takeFaults()).toMatchObject([{ code: "storage_unavailable" }]);
    database.failing = undefined;
    shop.advance(20);
    expect(await approve()).toMatchObject(MOVED);
    expect(shop.ledger).toHaveLength(1);
  });

  test("whose result breaks its schema still counts as done", async () => {
    const [propose, run] = [() => ({ terms: {} }), () => "private" as never];
    const actions = [action({ name: "a", description: "A", http: "POST /a", output: z.int(), propose, run })];
    const { shop, user } = await visitShop({ actions });
    const headers = approvalOf(operationIn(await user.call("POST /a")));
    expect(await user.call("POST /a", { headers })).toMatchObject({ status: 204, text: "" });
    expect(shop.takeFaults()).toMatchObject([{ code: "invalid_output" }]);
  });
});

describe.for(["a retry", "maintain()"])("recover, reached through %s,", (way) => {
  const settle = async ({ shop, approve }: Awaited<ReturnType<typeof interrupted>>) => {
    await (way === "a retry" ? approve() : shop.replica().maintain());
    shop.hooks.recover = throwing(new Error("It was asked again."));
  };

  test("settles an operation as done (operations-3/7-b)", async () => {
    const proposed = await interrupted("afterEffect");
    await settle(proposed);
    expect((await proposed.approve()).body).toEqual(MOVED.body);
    expect(proposed.shop.ledger).toHaveLength(1);
  });

  test("settles an operation as never, which is not run after all (operations-3/7-a)", async () => {
    const proposed = await interrupted("beforeEffect");
    proposed.shop.hooks.recover = () => ({ outcome: "never" });
    await settle(proposed);
    expectError(await proposed.approve(), 409, "not_performed");
    expect(proposed.run).toHaveBeenCalledOnce();
  });

  test.for([
    ["does not know", async () => ({ outcome: "unknown" }), []],
    ["gives nothing", async () => undefined, []],
    ["throws", () => Promise.reject(failure), [failure]],
  ] as const)("is asked again later if it %s (operations-3/7-e)", async ([, recover, faults]) => {
    const proposed = await interrupted("afterEffect");
    const { shop, approve } = proposed;
    shop.hooks.recover = recover as never;
    if (way === "a retry") expectUnsettled(await approve());
    else await shop.company.maintain();
    expect(shop.takeFaults()).toEqual(faults);
    shop.hooks.recover = undefined;
    shop.advance(60);
    await settle(proposed);
    expect(await approve()).toMatchObject(MOVED);
  });
});

describe("of two operations quoted against one order", () => {
  const SUNDAY = { json: { slot_id: "sunday" } };

  test("the second gets new terms", async () => {
    const { shop, user, approve } = await proposeChange();
    const second = operationIn(await user.call(CHANGE, SUNDAY));
    await approve();
    expect(operationIn(await approve(second, SUNDAY)).terms).toMatchObject({ from: "saturday", to: "sunday" });
    expect(shop.ledger).toHaveLength(1);
  });

  test("only one applies, even if both have passed every check", async () => {
    const { shop, user, approve } = await proposeChange();
    const second = operationIn(await user.call(CHANGE, SUNDAY));
    const slow = gate();
    shop.hooks.beforeEffect = slow.wait;
    const overtaken = approve(second, SUNDAY);
    await slow.reached;
    shop.hooks.beforeEffect = undefined;
    await approve();
    slow.open();
    expect(operationIn(await overtaken).terms).toMatchObject({ from: "saturday", to: "sunday" });
    expect(shop.ledger).toHaveLength(1);
  });
});
