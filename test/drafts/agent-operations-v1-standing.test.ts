import { expect, test } from "vitest";
import { viewOf } from "../../src/ai/tools/views.ts";
import { IMPATIENT } from "../agent/conversation-mock.ts";
import { having } from "../support/app.ts";
import { lostRequest, openOperations } from "./operations-v1-mock.ts";

const CHEAP = { tool: "change_order", words: "Up to $5.", conditions: [{ path: "/fee", atMost: 5 }] };

test("ops1/5.1-e a term that an instruction does not name leaves the decision to the User", async () => {
  const { shop, ask, offer, call, operations } = await openOperations();
  const conditions = [
    { path: "/fee/currency", equals: "USD" },
    { path: "/slot", any: true as const },
    { path: "/a~1b/0", equals: 1 },
  ];
  await shop.instruct({ ...CHEAP, conditions, budget: { path: "/fee/amount", total: 50 } });
  const terms = { fee: { amount: 5, currency: "USD" }, slot: { day: "saturday" }, "a/b": [1] };
  for (const more of [
    { refundable: false },
    { fee: { ...terms.fee, every: "month" } },
    { "a/b": [1, 2] },
    { slots: 2 },
    { insurance: {} },
    { slot: undefined },
  ])
    await ask({ terms: { ...terms, ...more } });
  expect(operations.confirmations).toEqual([]);
  offer(operations.propose({ terms }));
  having("done", await call());
});

test.each(["step-up", "switch", "disconnection"])(
  "ops1/5.1-e an instruction outlasts only a sign-in that is surely to its account: %s",
  async (how) => {
    const { shop, draft, signIn, offer, call, operations, company } = await openOperations();
    await shop.instruct(CHEAP);
    if (how === "disconnection") {
      draft.disconnect();
      having("needs_sign_in", await call());
    }
    if (how !== "step-up") draft.account = "her firm's";
    // This Company looks at the Session before it spends the code.
    if (how === "switch") company.tokenAnswers.push(Response.json({ error: "account_mismatch" }, { status: 400 }));
    await signIn(shop);
    offer(operations.propose());
    expect((await call()).status).toBe(how === "step-up" ? "done" : "needs_approval");
  },
);

test.each(["withdrawn", "expired", "in force"])(
  "ops1/5.1-e a lost confirmation is repeated only on an instruction that is in force: %s",
  async (how) => {
    const { shop, offer, call, operations, now, advance } = await openOperations(IMPATIENT);
    const instruction = await shop.instruct({ ...CHEAP, expiresAt: new Date(now() + 60_000).toISOString() });
    offer(operations.propose());
    operations.answers.push(lostRequest, lostRequest);
    const { id } = having("unknown", await call());
    if (how === "withdrawn") await shop.withdraw(instruction.id);
    if (how === "expired") advance(61);
    const { status } = await shop.resume(id);
    expect([status, operations.performed]).toEqual(how === "in force" ? ["done", 1] : ["unknown", 0]);
    advance(1000);
    expect((await shop.resume(id)).status).toBe(how === "in force" ? "done" : "failed");
  },
);

test.each([
  ["failed", true],
  ["expired", undefined],
])("an operation that is %s says whether it may have changed something", async (state, mayBePartial) => {
  const { offer, call, operations } = await openOperations();
  operations.propose();
  offer(operations.finish(state, { summary: "Charged, and not moved." }));
  const result = having("failed", await call());
  expect(result.mayBePartial).toBe(mayBePartial);
  expect(viewOf(result).note?.includes("may have changed")).toBe(mayBePartial);
});
