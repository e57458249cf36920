import { expect, test } from "vitest";
import { roll } from "../../src/lab/grocery/accounts.ts";
import { planner } from "../../src/lab/grocery/planner.ts";
import { quoteRecurring, RecurringChange } from "../../src/lab/grocery/recurring.ts";
import { CUSTOMERS, seed } from "../../src/lab/grocery/seed.ts";
import { BILLING } from "../../src/lab/grocery/tools/billing.ts";
import { DELIVERIES } from "../../src/lab/grocery/tools/deliveries.ts";
import { SHOPPING } from "../../src/lab/grocery/tools/shopping.ts";
import type { Read } from "../../src/lab/planner.ts";
import type { Customer } from "../../src/lab/store/index.ts";

const HOUR = 3_600_000;
const A_FRIDAY = Date.parse("2030-03-01T10:00:00Z");
const SAMPLE = "Move my recurring delivery to Saturday.";
const TOOLS = [...SHOPPING, ...DELIVERIES, ...BILLING];

function newCopy(now: number, customer: Customer = CUSTOMERS[0]) {
  const state = roll(seed(now), now);
  const read: Read = async (name, input = {}) =>
    JSON.parse(JSON.stringify(TOOLS.find((tool) => tool.name === name)?.preview?.(state, customer, input, now)));
  return { state, plan: (sentence: string) => planner.plan(sentence, read, now) };
}

test.each(CUSTOMERS)("the sample works for $name in every hour of two weeks", async (customer) => {
  for (let now = A_FRIDAY; now < A_FRIDAY + 14 * 24 * HOUR; now += HOUR) {
    const { state, plan } = newCopy(now, customer);
    const planned = await plan(SAMPLE);
    if (planned.kind === "say") throw new Error(planned.text);
    const { slot } = quoteRecurring(state, customer, RecurringChange.parse(planned.input), now).result;
    expect(slot.weekday).toBe("Saturday");
    expect(Date.parse(slot.cutoff_at)).toBeGreaterThan(now);
    expect(await plan(SAMPLE)).toMatchObject({ text: expect.stringContaining("already on Saturday") });
  }
});

const recurring = "change_recurring_delivery";
const items = (counts: object) => ({
  items: Object.entries(counts).map(([product_id, quantity]) => ({ product_id, quantity })),
});

test.each([
  [
    "Can you switch my weekly groceries from Wednesday to Saturday?",
    recurring,
    { weekday: "Saturday", window: "evening" },
  ],
  [
    "move my Wednesday evening grocery delivery to Thursday mornings",
    recurring,
    { weekday: "Thursday", window: "morning" },
  ],
  ["Move my recurring delivery to tomorrow", recurring, { weekday: "Saturday", window: "evening" }],
  ["Move my recurring delivery to Friday", recurring, { weekday: "Friday", window: "morning" }],
  ["Pause my recurring delivery", recurring, { paused: true }],
  ["Add a milk to my weekly delivery", recurring, items({ milk: 3 })],
  ["Skip my next recurring delivery.", "skip_recurring_delivery", { date: "2030-03-06" }],
  ["Add 2 lemons to my basket.", "update_basket", items({ lemons: 2 })],
  [
    "Please add three quinces and olive oil, then remove the honey",
    "update_basket",
    items({ quinces: 5, "olive-oil": 1, honey: 0 }),
  ],
  ["Check out my basket for Monday morning", "checkout", { slot_id: "2030-03-04-morning" }],
  ["Move my grocery order to Thursday", "move_order", { order_id: "QY-1012", slot_id: "2030-03-07-afternoon" }],
  ["Cancel grocery order QY-1012", "cancel_order", { order_id: "QY-1012" }],
])("plans: %s", async (sentence, tool, input) => {
  expect(planner.rate(sentence)).toBe(2);
  expect(await newCopy(A_FRIDAY).plan(sentence)).toEqual({ kind: "change", tool, input });
});

test.each([
  ["What is in my basket?", "2 × Golden quinces, 1 × Heather honey and 1 × Croissants. That is $27.25."],
  ["Show my orders", "QY-1012: Tuesday 5 March"],
  ["my invoices", "INV-1011"],
  ["When is my recurring delivery?", "Wednesday 6 March"],
  ["How much are the figs?", "$6.90, but sold out"],
  ["Move my recurring delivery to Saturday morning", "Saturday morning is full"],
  ["Move my recurring delivery to Saturday just this week", "moves for every week"],
  ["Don't move my recurring delivery to Saturday", "backwards"],
  ["Move my recurring delivery to Saturday and add milk", "one change at a time"],
  ["Skip the milk in my weekly delivery", "go without one product"],
  ["Add milk and caviar", "could not tell"],
])("answers: %s", async (sentence, words) => {
  expect(await newCopy(A_FRIDAY).plan(sentence)).toEqual({ kind: "say", text: expect.stringContaining(words) });
});

test.each([
  "Move my delivery to Saturday.",
  "Move my delivery to Saturday and add a side of gyoza.",
  "Add a matcha ice cream and move it to Sunday lunchtime.",
  "Change Friday's bouquet to the peonies and add a card.",
  "Move my stay to the weekend after and add breakfast.",
])("leaves to another store: %s", (sentence) => {
  expect(planner.rate(sentence)).toBe(0);
});
