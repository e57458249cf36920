import { expect, test } from "vitest";
import { grocery } from "../../src/lab/grocery/index.ts";
import { random } from "../support/raw-agent.ts";
import { ask, testStore } from "./store-support.ts";

const HOUR = 3_600_000;
const A_FRIDAY = Date.parse("2030-03-01T10:00:00Z");
const usd = (amount: number) => ({ amount, currency: "USD" });

async function shopper(now = A_FRIDAY) {
  const store = await testStore(grocery, { now });
  const user = await store.customer();
  const get = async (path: string) => (await user.call(`GET ${path}`)).body;
  const send = async (line: string, json?: object) => (await user.call(line, { json })).body;
  const approve = async (line: string, json: object = {}) => (await (await ask(user, line, json)).approve()).body;
  const stockOf = async (query: string) => (await get(`/products?query=${query}`)).products[0].in_stock;
  const placesIn = async (id: string) =>
    (await get("/slots")).slots.find((slot: { id: string }) => slot.id === id).places_left;
  return { ...store, user, get, send, approve, stockOf, placesIn };
}

test("the sample moves the recurring delivery once it is approved, and says so when repeated", async () => {
  const { user, plan, get } = await shopper();
  const planned = await plan(user, "Move my recurring delivery to Saturday.");
  if (planned.kind === "say") throw new Error(planned.text);
  const { operation, approve } = await ask(user, planned.line, planned.json);
  expect(operation.terms).toEqual({
    price_difference: usd(200),
    charged: "Every week",
    changes: [
      "Deliver on Saturdays, 18:00–20:00 UTC, not Wednesdays, 18:00–20:00 UTC",
      "Delivery costs $4.95, not $2.95",
    ],
    next_delivery: "Saturday 9 March, 18:00–20:00 UTC",
    new_weekly_total: usd(3330),
  });
  for (const term of ["$2.00 more", "$33.30", ...operation.terms.changes, operation.terms.next_delivery])
    expect(operation.summary).toContain(term);
  expect((await get("/recurring")).slot.id).toBe("2030-03-06-evening");
  expect((await approve()).status).toBe(200);
  expect((await get("/recurring")).slot.id).toBe("2030-03-09-evening");
  expect(await plan(user, "Move my recurring delivery to Saturday.")).toMatchObject({
    text: expect.stringContaining("already on Saturday"),
  });
});

test("checkout takes stock and a place in the van, and cancelling gives both back", async () => {
  const { get, send, approve, stockOf, placesIn } = await shopper();
  const slot_id = "2030-03-03-morning";
  expect((await get(`/checkout?slot_id=${slot_id}`)).total).toEqual(usd(3220));
  expect([await stockOf("honey"), await placesIn(slot_id)]).toEqual([9, 1]);
  await approve("POST /checkout", { slot_id });
  expect([await stockOf("honey"), await placesIn(slot_id)]).toEqual([8, 0]);
  expect((await get("/orders")).orders).toContainEqual(expect.objectContaining({ id: "QY-1100", total: usd(3220) }));
  expect((await send("POST /checkout", { slot_id })).error).toBe("empty_basket");
  expect((await send("PATCH /orders/QY-1012", { slot_id })).error).toBe("slot_full");
  await approve("POST /orders/QY-1100/cancel");
  expect([await stockOf("honey"), await placesIn(slot_id)]).toEqual([9, 1]);
  expect((await send("POST /orders/QY-1100/cancel", {})).error).toBe("order_cancelled");
});

test("an approval does not cover a basket that changed since", async () => {
  const { user, get, send } = await shopper();
  const { approve } = await ask(user, "POST /checkout", { slot_id: "2030-03-04-morning" });
  await send("POST /basket/items", { product_id: "lemons", quantity: 2 });
  expect((await approve()).body.operation.terms.price_difference).toEqual(usd(3610));
  expect((await get("/basket")).items).toHaveLength(4);
});

test("refuses what breaks a rule, and changes nothing", async () => {
  const { get, send } = await shopper();
  const slot_id = "2030-03-04-morning";
  const everything = () => Promise.all(["/basket", "/recurring", "/orders", "/addresses", "/cases"].map(get));
  const before = await everything();
  const refusals: [string, object | undefined, string][] = [
    ["POST /basket/items", { product_id: "figs", quantity: 1 }, "out_of_stock"],
    ["POST /basket/items", { product_id: "honey", quantity: 9 }, "out_of_stock"],
    ["POST /basket/items", { product_id: "constructor", quantity: 1 }, "unknown_product"],
    [
      "PATCH /basket",
      {
        items: [
          { product_id: "milk", quantity: 1 },
          { product_id: "figs", quantity: 1 },
        ],
      },
      "out_of_stock",
    ],
    ["POST /checkout", { slot_id: "2030-03-02-morning" }, "slot_full"],
    ["POST /checkout", { slot_id: "2030-03-01-evening" }, "slot_unavailable"],
    ["POST /checkout", { slot_id, payment_method_id: "old" }, "card_expired"],
    ["POST /checkout", { slot_id, address_id: "moon" }, "address_not_found"],
    ["PATCH /recurring", { weekday: "Friday" }, "slot_full"],
    ["PATCH /recurring", { weekday: "Wednesday" }, "nothing_to_change"],
    ["PATCH /recurring", { items: [{ product_id: "sourdough", quantity: 0 }] }, "below_minimum"],
    ["POST /recurring/skip", { date: "2030-03-13" }, "not_next"],
    ["PATCH /orders/QY-1011", { slot_id }, "past_cutoff"],
    ["PATCH /orders/QY-1022", { slot_id }, "order_not_found"],
    ["DELETE /addresses/home", undefined, "address_in_use"],
    ["POST /cases", { subject: "Late", message: "Very", order_id: "QY-1022" }, "order_not_found"],
  ];
  for (const [line, json, code] of refusals) expect([line, (await send(line, json)).error]).toEqual([line, code]);
  expect(await everything()).toEqual(before);
  await send("PATCH /basket", { items: [{ product_id: "honey", quantity: 0 }] });
  expect((await send("POST /checkout", { slot_id })).error).toBe("below_minimum");
});

test("at its cut-off a weekly delivery becomes an order with an invoice, and its skip is too late", async () => {
  const cutoff = Date.parse("2030-03-05T20:00:00Z");
  const { user, get, time } = await shopper(cutoff - HOUR / 60);
  const { approve } = await ask(user, "POST /recurring/skip", { date: "2030-03-06" });
  time.now = cutoff;
  await approve();
  expect((await get("/recurring")).slot.date).toBe("2030-03-13");
  expect((await get("/orders")).orders[1]).toMatchObject({ id: "QY-R20300306", status: "packing" });
  expect((await get("/invoices")).invoices[0]).toMatchObject({
    order_id: "QY-R20300306",
    issued_on: "2030-03-05",
    total: usd(3130),
  });
});

test("a paused delivery gives up its place, and books nothing", async () => {
  const cutoff = Date.parse("2030-03-05T20:00:00Z");
  const { get, approve, placesIn, time } = await shopper(cutoff - HOUR / 60);
  const orders = await get("/orders");
  expect(await placesIn("2030-03-13-evening")).toBe(5);
  await approve("PATCH /recurring", { paused: true });
  time.now = cutoff;
  expect([await placesIn("2030-03-13-evening"), await get("/orders")]).toEqual([6, orders]);
  await approve("PATCH /recurring", { paused: false });
  await approve("POST /recurring/skip", { date: "2030-03-13" });
  expect(await get("/recurring")).toMatchObject({ paused: false, slot: { date: "2030-03-20" } });
});

test("keeps the account's details, and uses them at checkout", async () => {
  const { get, send } = await shopper();
  await send("PATCH /profile", { substitutions: false });
  expect(await get("/profile")).toMatchObject({ phone: "+1 202 555 0141", substitutions: false });
  const address = { label: "Studio", street: "2 Kiln Row", postcode: "QY3 7AB" };
  expect((await send("POST /addresses", { ...address, street: "[a](b)" })).id).toBeUndefined();
  const { id } = await send("POST /addresses", address);
  await send("PUT /payment-methods/default", { payment_method_id: "household" });
  expect(await get(`/checkout?slot_id=2030-03-04-morning&address_id=${id}`)).toMatchObject({
    address: "Studio, 2 Kiln Row, QY3 7AB",
    payment_method: "Practice credit •••• 7731",
  });
  expect((await send(`DELETE /addresses/${id}`)).addresses).toHaveLength(2);
  const opened = await send("POST /cases", { subject: "Eggs", message: "Two broke.", order_id: "QY-1011" });
  await send(`POST /cases/${opened.id}/close`, {});
  expect((await get("/cases")).cases[0]).toEqual({ ...opened, status: "closed" });
});

test("the Company Agent proposes the sample's terms", async () => {
  const { user } = await shopper();
  const { endpoint } = user.company.poppy.agent.protocols[0];
  const headers = { "poppy-extensions": '"operations";v="3"' };
  const message = { author: { type: "agent" }, text: "Move my recurring delivery to Saturday." };
  const { body } = await user.call(`POST ${endpoint}`, { json: { id: random(), message }, headers });
  const events = async () =>
    JSON.stringify((await user.call(`GET ${endpoint}/${body.conversation_id}/events`, { headers })).body);
  await expect.poll(events).toContain('"next_delivery":"Saturday 9 March, 18:00–20:00 UTC"');
});
