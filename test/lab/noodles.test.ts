import { describe, expect, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../../src/lab/database.ts";
import { openNoodleBar } from "../../src/lab/noodles/index.ts";
import { OrderBook } from "../../src/lab/noodles/order-book.ts";
import { upcomingSlots, usualSlot } from "../../src/lab/noodles/slots.ts";
import { type Handler, serve } from "../support/server.ts";
import { customer, firstOrder, ONE_GYOZA, propose, quantityOf, visitor } from "./support.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const A_FRIDAY = Date.parse("2030-03-01T10:00:00Z");

/** The noodle bar alone, on a clock that the test sets. */
async function noodleBar() {
  const time = { now: A_FRIDAY };
  const clock = () => time.now;
  const handle: Handler = (request, info) => site.fetch(request, info);
  const server = await serve("noodles", handle);
  const { origin } = server;
  const database = openDatabase(":memory:");
  const site = await openNoodleBar({ origin, secret: "s".repeat(32), database, trustProxy: 0, clock, onError() {} });
  onTestFinished(async () => {
    vi.restoreAllMocks();
    for (const part of [server, site, database]) await part.close();
  });
  return { origin, time, clock, user: await customer(origin, { clock }) };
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
      const offered = upcomingSlots(now);
      const lunches = offered
        .filter((slot) => slot.meal === "lunch")
        .map((slot) => new Date(slot.starts_at).getUTCDay());
      expect(lunches).toEqual(expect.arrayContaining([6, 0]));
      expect(offered.filter((slot) => Date.parse(slot.cutoff_at) < now + 9 * HOUR)).toEqual([]);
      expect(offered).toContainEqual(usualSlot(now));
      expect([2, 3, 4, 5]).toContain(new Date(usualSlot(now).starts_at).getUTCDay());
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
    await other.browser.submit(await other.browser.open(`${origin}/login`), { customer: "tobias" });
    await other.signIn();
    const { id } = await firstOrder(user);
    expect((await firstOrder(other)).id).not.toBe(id);
    expect((await other.call(`PATCH /orders/${id}`, { json: ONE_GYOZA })).body.error).toBe("order_not_found");
  });

  test("refuses an approval at the cut-off, and then lists a new order first", async () => {
    const { user, time } = await noodleBar();
    const first = await firstOrder(user);
    time.now = Date.parse(first.slot.cutoff_at) - 1000;
    user.sid = "a-later-session";
    await user.refresh();
    const { approve } = await propose(user);
    time.now += 1000;
    expect((await approve()).body.error).toBe("past_cutoff");

    const lists = await Promise.all([user.call("GET /orders"), user.call("GET /orders")]);
    for (const { body } of lists)
      expect(body.orders).toMatchObject([{ changeable: true }, { ...first, changeable: false }]);
  });

  test("applies only one of two operations that were quoted against one order, though both reach the write", async () => {
    const { user } = await noodleBar();
    const quotes = [await propose(user), await propose(user)];
    const { append } = OrderBook.prototype;
    const both = Promise.withResolvers<void>();
    const spy = vi.spyOn(OrderBook.prototype, "append").mockImplementation(async function (this: OrderBook, ...args) {
      if (spy.mock.calls.length === 2) both.resolve();
      await both.promise;
      return append.apply(this, args);
    });
    const replies = await Promise.all(quotes.map(({ approve }) => approve()));
    expect(replies.map(({ body }) => body.error ?? "done").sort()).toEqual(["approval_required", "done"]);
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);
  });
});

describe("a write that fails without saying whether it happened", () => {
  const { append } = OrderBook.prototype;

  test("is recovered as done if it did", async () => {
    const { user } = await noodleBar();
    const { approve } = await propose(user);
    vi.spyOn(OrderBook.prototype, "append").mockImplementationOnce(async function (this: OrderBook, ...args) {
      await append.apply(this, args);
      throw new Error("The connection dropped.");
    });
    expect((await approve()).status).toBe(503);
    expect(quantityOf((await approve()).body, "gyoza")).toBe(1);
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(1);
  });

  test("is recovered as never if it did not, and can then no longer land", async () => {
    const { user } = await noodleBar();
    const { approve } = await propose(user);
    let arriveLate = async () => true;
    vi.spyOn(OrderBook.prototype, "append").mockImplementationOnce(async function (this: OrderBook, ...args) {
      arriveLate = () => append.apply(this, args);
      throw new Error("It timed out.");
    });
    expect((await approve()).status).toBe(503);
    expect((await approve()).body.error).toBe("not_performed");
    expect(await arriveLate()).toBe(false);
    expect(quantityOf(await firstOrder(user), "gyoza")).toBe(0);
  });
});
