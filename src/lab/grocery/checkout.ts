import { Refusal } from "papaver/company";
import { z } from "zod";
import { Id } from "../store/ids.ts";
import { bullets, type Customer, cents, describeDifference, type Quote } from "../store/index.ts";
import { accountOf, checkRoom } from "./accounts.ts";
import { slotLabel } from "./calendar.ts";
import { checkCard, checkMinimum, checkStock, describeItems, dollars, totalOf } from "./pricing.ts";
import { bookableSlot, feeOf } from "./slots.ts";
import { type Account, byId, conflict, describeAddress, type Items, type Order, type State } from "./state.ts";
import { type OrderView, orderView, statusOf } from "./views.ts";

export const Checkout = z.object({
  slot_id: Id.describe("From delivery_slots"),
  address_id: Id.optional().describe("From my_addresses. Without it, the default"),
  payment_method_id: Id.optional().describe("From my_payment_methods. Without it, the default"),
});
type Checkout = z.infer<typeof Checkout>;

type OrderQuote = Quote<State, z.infer<typeof OrderView>>;

const MAX_ORDERS = 100;

/** The order that the basket would become. The preview and the checkout share it, and so refuse the same things. */
export function draftOrder(state: State, account: Account, input: Checkout, now: number): Omit<Order, "id"> {
  const items = account.basket;
  if (Object.keys(items).length === 0) throw new Refusal("empty_basket", "Your basket is empty.");
  checkRoom(account.orders, MAX_ORDERS, "orders");
  checkStock(items, state.stock);
  checkMinimum(items);
  const slot = bookableSlot(state, input.slot_id, now);
  const address = describeAddress(byId(account.addresses, input.address_id, "address"));
  const card = checkCard(byId(account.cards, input.payment_method_id, "payment_method"), slot.date);
  return { ...slot, items, address, card: card.label };
}

export function quoteCheckout(state: State, customer: Customer, input: Checkout, now: number): OrderQuote {
  const account = accountOf(state, customer);
  const order = { id: `QY-${state.serial++}`, ...draftOrder(state, account, input, now) };
  account.orders.push(order);
  account.basket = {};
  moveStock(state, order.items, -1);
  const terms = {
    price_difference: cents(totalOf(order)),
    items: describeItems(order.items),
    delivery: slotLabel(order),
    delivery_fee: cents(feeOf(order)),
    address: order.address,
    payment_method: order.card,
  };
  const summary = bullets(`You pay **${dollars(totalOf(order))}** for a new order, with ${order.card}.`, [
    ...terms.items,
    `Deliver on **${terms.delivery}** (${dollars(feeOf(order))}) to ${order.address}`,
  ]);
  return { summary, terms, next: state, result: orderView(order, now) };
}

export function quoteMove(
  state: State,
  customer: Customer,
  input: { order_id: string; slot_id: string },
  now: number,
): OrderQuote {
  const account = accountOf(state, customer);
  const order = changeableOrder(account, input.order_id, now);
  const before = orderView(order, now);
  if (before.slot.id === input.slot_id) throw new Refusal("nothing_to_change", "The order is in that slot already.");
  Object.assign(order, bookableSlot(state, input.slot_id, now));
  const difference = totalOf(order) - before.total.amount;
  const move = { from: before.slot.label, to: slotLabel(order) };
  const terms = { price_difference: cents(difference), order_id: order.id, move, new_total: cents(totalOf(order)) };
  const summary = bullets(
    `You pay **${describeDifference(terms.price_difference)}**, and order ${order.id} comes to ${dollars(totalOf(order))}.`,
    [`Deliver on **${move.to}**, not ${move.from}`],
  );
  return { summary, terms, next: state, result: orderView(order, now) };
}

export function quoteCancellation(
  state: State,
  customer: Customer,
  input: { order_id: string },
  now: number,
): OrderQuote {
  const account = accountOf(state, customer);
  const order = changeableOrder(account, input.order_id, now);
  order.isCancelled = true;
  moveStock(state, order.items, 1);
  const terms = { price_difference: cents(-totalOf(order)), cancel_order: order.id, delivery: slotLabel(order) };
  const summary = bullets(`You pay **${describeDifference(terms.price_difference)}**.`, [
    `Cancel order **${order.id}**, which was to come on ${terms.delivery}`,
  ]);
  return { summary, terms, next: state, result: orderView(order, now) };
}

function changeableOrder(account: Account, id: string, now: number): Order {
  const order = byId(account.orders, id, "order");
  const status = statusOf(order, now);
  if (status === "cancelled") throw conflict("order_cancelled", `Order ${id} is cancelled.`);
  if (status !== "scheduled")
    throw conflict("past_cutoff", `Order ${id} could be changed until 20:00 UTC on the day before.`);
  return order;
}

function moveStock({ stock }: State, items: Items, direction: 1 | -1): void {
  for (const [id, quantity] of Object.entries(items)) stock[id] = (stock[id] ?? 0) + direction * quantity;
}
