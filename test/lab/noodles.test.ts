import { describe, expect, test } from "vitest";
import { noodles } from "../../src/lab/noodles/index.ts";
import { upcomingSlots, usualSlot } from "../../src/lab/noodles/slots.ts";
import { ask, testStore } from "./store-support.ts";
import { firstOrder, ONE_GYOZA, propose, quantityOf, shareCopy, visitor } from "./support.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const A_FRIDAY = Date.parse("2030-03-01T10:00:00Z");

/** The noodle bar alone, on a clock that the test sets. */
async function noodleBar() {
  const store = await testStore(noodles, { now: A_FRIDAY, db: ":memory:" });
  return { ...store, clock: () => store.time.now, user: await store.customer() };
}

describe("the contract with outside Agents", () => {
  test("names the four tools and three scopes", async () => {
    const { openapi, issuer } = (await noodleBar()).user.company;
    const tools = Object.entries<object>(openapi.paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { operationId }]) => `${operationId} ${method} ${path}`),
    );
    expect(tools.sort()).toEqual([
      "change_order patch /orders/{order_id}",
      "delivery_slots get /slots",
      "menu get /menu",
      "my_orders get /orders",
    ]);
    expect(issuer.scopes_supported).toEqual(["orders:read", "orders:write", "poppy:browser-sign-in"]);
  });

  test("serves menu and slots signed out, and orders only signed in", async () => {
    const { origin, clock } = await noodleBar();
    const stranger = await visitor(origin, { clock });
    expect((await stranger.call("GET /menu")).body.items).toContainEqual(
      expect.objectContaining({ id: "gyoza", name: "Gyoza" }),
    );
    expect((await stranger.call("GET /slots")).body.slots[0].id).toBe("2030-03-02-lunch");
    expect((await stranger.call("GET /orders")).status).toBe(401);
    await stranger.signIn({ scope: "orders:read" });
    expect((await propose(stranger)).reply.body.error).toBe("insufficient_scope");
  });

  test("takes every slot and dish that it lists", async () => {
    const { user } = await noodleBar();
    const { items } = (await user.call("GET /menu")).body;
    for (const [index, slot] of (await user.call("GET /slots")).body.slots.entries()) {
      const add = [{ item_id: items[index % items.length].id, quantity: 1 }];
      expect((await (await propose(user, { slot_id: slot.id, add })).approve()).body.slot_id).toBe(slot.id);
    }
    expect((await firstOrder(user)).items).toHaveLength(items.length);
  });

  test("offers weekend lunches and starts on a weekday, at every hour of the week", () => {
    for (let now = A_FRIDAY; now < A_FRIDAY + 7 * DAY; now += HOUR) {
      const offered = upcomingSlots(now).slots;
      const lunches = offered
        .filter((slot) => slot.meal === "lunch")
        .map((slot) => new Date(slot.starts_at).getUTCDay());
      expect(lunches).toEqual(expect.arrayContaining([6, 0]));
      expect(offered.filter((slot) => Date.parse(slot.cutoff_at) < now + 9 * HOUR)).toEqual([]);
      expect(offered).toContainEqual(usualSlot(now));
      expect([2, 3, 4]).toContain(new Date(usualSlot(now).starts_at).getUTCDay());
    }
  });
});

describe("changing an order", () => {
  test("quotes the price difference first, and changes nothing before the approval", async () => {
    const { user } = await noodleBar();
    const before = await firstOrder(user);
    const remove = [{ item_id: "smashed-cucumber", quantity: 1 }];
    const { operation, approve } = await propose(user, { slot_id: "2030-03-02-lunch", ...ONE_GYOZA, remove });
    expect(Object.entries(operation.terms)[0]).toEqual(["price_difference", { amount: 350, currency: "USD" }]);
    expect(operation.summary.split("\n")).toEqual([
      "You pay **$3.50 more**, and order ines-1001 comes to $38.75.",
      "",
      "- Deliver on **Saturday 2 March, 12:00–13:00 UTC**, not Tuesday 5 March, 18:00–19:00 UTC (delivery $3.50 instead of $2.00)",
      "- Add **1 × Gyoza** ($6.25)",
      "- Remove **1 × Smashed cucumber** ($4.25)",
    ]);
    expect(await firstOrder(user)).toEqual(before);

    const { body: after } = await approve();
    expect(after).toEqual(await firstOrder(user));
    expect(after).toMatchObject({ slot_id: "2030-03-02-lunch", total: { amount: before.total.amount + 350 } });
    expect(after.items.map((line) => line.item_id)).toEqual(["smoked-shoyu-ramen", "gyoza"]);
  });

  test("says when the price falls", async () => {
    const { user } = await noodleBar();
    const { operation } = await propose(user, { remove: [{ item_id: "smoked-shoyu-ramen", quantity: 1 }] });
    expect(operation.terms.price_difference.amount).toBe(-1450);
    expect(operation.summary).toContain("**$14.50 less**");
  });

  const some = (item_id: string, quantity: number) => ({ item_id, quantity });
  test.each([
    ["nothing_to_change", {}],
    ["slot_unavailable", { slot_id: "2030-03-04-lunch" }],
    ["slot_unavailable", { slot_id: "2030-03-01-lunch" }],
    ["slot_unavailable", { slot_id: "2030-04-06-lunch" }],
    ["slot_full", { slot_id: "2030-03-08-dinner" }],
    ["sold_out", { add: [some("crab-tantanmen", 1)] }],
    ["unknown_item", { add: [some("pizza", 1)] }],
    ["not_in_order", { remove: [some("gyoza", 1)] }],
    ["too_many", { add: [some("gyoza", 50), some("gyoza", 50)] }],
    ["empty_order", { remove: [some("smoked-shoyu-ramen", 2), some("smashed-cucumber", 1)] }],
    ["invalid_request", { add: [some("gyoza", -1)] }],
    ["invalid_request", { slot_id: "\u0000" }],
  ])("answers %s to %j", async (error, change) => {
    const { user } = await noodleBar();
    expect((await propose(user, change)).reply.body.error).toBe(error);
  });

  test("holds 99 of a dish and no more", async () => {
    const { user } = await noodleBar();
    await (await propose(user, { add: [some("gyoza", 99)] })).approve();
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(99);
    expect((await propose(user)).reply.body.error).toBe("too_many");
  });

  test("keeps one customer from another's order", async () => {
    const { origin, clock, user } = await noodleBar();
    const other = await visitor(origin, { clock });
    shareCopy(user, other.browser);
    await other.browser.submit(await other.browser.open(`${origin}/login`), { customer: "tobias" });
    await other.signIn();
    const { id } = await firstOrder(user);
    expect((await firstOrder(other)).id).not.toBe(id);
    expect((await other.call(`PATCH /orders/${id}`, { json: ONE_GYOZA })).body.error).toBe("order_not_found");
  });

  test("refuses an approval at the cut-off, and then lists a new order first", async () => {
    const { user, time, origin } = await noodleBar();
    const first = await firstOrder(user);
    // The browser keeps the copy in use, so that it does not start again.
    const lastMoment = Date.parse(first.slot.cutoff_at) - 1000;
    for (; time.now < lastMoment; time.now += 20 * HOUR) await user.browser.open(origin);
    time.now = lastMoment;
    user.sid = "a-later-session";
    await user.refresh();
    const { approve } = await propose(user);
    time.now += 1000;
    expect((await approve()).body).toMatchObject({
      error: "past_cutoff",
      error_description: expect.stringMatching(/until \w+day \d+ \w+, 15:00 UTC\.$/),
    });

    const lists = await Promise.all([user.call("GET /orders"), user.call("GET /orders")]);
    for (const { body } of lists)
      expect(body.orders).toMatchObject([{ changeable: true }, { ...first, changeable: false }]);
  });
});

test("both sample requests work at any hour of a fortnight, and again when repeated", async () => {
  const { time, customer, plan } = await noodleBar();
  const [matcha = "", gyoza = ""] = noodles.planner.samples;
  for (; time.now < A_FRIDAY + 14 * DAY; time.now += 23 * HOUR) {
    const user = await customer();
    for (const [sentence, dish, quantity, slot] of [
      [gyoza, "gyoza", 1, { day: "Saturday" }],
      [matcha, "matcha-ice-cream", 1, { day: "Sunday", meal: "lunch" }],
      [matcha, "matcha-ice-cream", 2, { day: "Sunday", meal: "lunch" }],
    ] as const) {
      const planned = await plan(user, sentence);
      if (planned.kind === "say") throw new Error(planned.text);
      const { body } = await (await ask(user, planned.line, planned.json)).approve();
      expect([body.slot, quantityOf(body, dish)]).toMatchObject([slot, quantity]);
    }
    expect(await plan(user, "Move my delivery to Sunday.")).toMatchObject({ text: expect.stringContaining("already") });
  }
});
