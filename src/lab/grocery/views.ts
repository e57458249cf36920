import { z } from "zod";
import { timeOf, WEEKDAYS, weekdayOf } from "../store/dates.ts";
import { Id } from "../store/ids.ts";
import { cents, Money } from "../store/money.ts";
import { nextRecurring } from "./accounts.ts";
import { cutoffOf, HOURS, isOpen, slotLabel, WINDOWS } from "./calendar.ts";
import { productOf } from "./catalogue.ts";
import { MAX_QUANTITY, MINIMUM_ORDER, subtotalOf, totalOf } from "./pricing.ts";
import { feeOf, type Slot, slotId } from "./slots.ts";
import type { Account, Items, Order } from "./state.ts";

export const Quantities = z
  .array(
    z.object({
      product_id: Id.describe("From catalogue"),
      quantity: z.int().min(0).max(MAX_QUANTITY).describe("The new number. 0 takes it out"),
    }),
  )
  .max(20)
  .describe("Products that are not named stay as they are");

const Line = z.object({ product_id: z.string(), name: z.string(), quantity: z.int(), unit_price: Money, price: Money });
export type Line = z.infer<typeof Line>;

export const SlotView = z.object({
  id: z.string(),
  label: z.string(),
  date: z.iso.date(),
  weekday: z.enum(WEEKDAYS),
  window: z.enum(WINDOWS),
  cutoff_at: z.iso.datetime().describe("From then on, a delivery in this slot cannot be booked or changed"),
  fee: Money,
});

export const BasketView = z.object({ items: z.array(Line), subtotal: Money, short_of_minimum: Money });

export const DeliveryView = z.object({
  slot: SlotView,
  items: z.array(Line),
  total: Money.describe("With the slot's fee"),
  address: z.string(),
  payment_method: z.string(),
});

export const OrderView = DeliveryView.extend({
  id: z.string(),
  status: z.enum(["scheduled", "packing", "delivered", "cancelled"]).describe("Only a scheduled order can be changed"),
  recurring: z.boolean().describe("Whether it came from the recurring delivery"),
});

export const RecurringView = DeliveryView.extend({
  slot: SlotView.describe("The next delivery's"),
  paused: z.boolean(),
});

function linesOf(items: Items): Line[] {
  return Object.entries(items).map(([product_id, quantity]) => {
    const { name, price } = productOf(product_id);
    return { product_id, name, quantity, unit_price: cents(price), price: cents(price * quantity) };
  });
}

export function slotView(slot: Slot): z.infer<typeof SlotView> {
  const { date, window } = slot;
  const cutoff_at = new Date(cutoffOf(date)).toISOString();
  return {
    id: slotId(slot),
    label: slotLabel(slot),
    date,
    weekday: weekdayOf(date),
    window,
    cutoff_at,
    fee: cents(feeOf(slot)),
  };
}

export function basketView({ basket }: Account): z.infer<typeof BasketView> {
  const subtotal = subtotalOf(basket);
  return {
    items: linesOf(basket),
    subtotal: cents(subtotal),
    short_of_minimum: cents(Math.max(0, MINIMUM_ORDER - subtotal)),
  };
}

export function deliveryView(order: Omit<Order, "id">): z.infer<typeof DeliveryView> {
  const { items, address, card } = order;
  return { slot: slotView(order), items: linesOf(items), total: cents(totalOf(order)), address, payment_method: card };
}

export function orderView(order: Order, now: number): z.infer<typeof OrderView> {
  return { id: order.id, status: statusOf(order, now), recurring: order.isRecurring ?? false, ...deliveryView(order) };
}

export function recurringView(account: Account): z.infer<typeof RecurringView> {
  return { paused: account.recurring.isPaused, ...deliveryView(nextRecurring(account)) };
}

export function statusOf({ date, window, isCancelled }: Order, now: number): z.infer<typeof OrderView>["status"] {
  if (isCancelled) return "cancelled";
  if (isOpen(date, now)) return "scheduled";
  return now < timeOf(date, HOURS[window][1]) ? "packing" : "delivered";
}

export function latestFirst(orders: Order[]): Order[] {
  return orders.toSorted((one, other) => other.date.localeCompare(one.date));
}

export const Invoice = z.object({
  id: z.string(),
  order_id: z.string(),
  issued_on: z.iso.date(),
  status: z.literal("paid"),
  items: z.array(Line),
  delivery_fee: Money,
  total: Money,
  payment_method: z.string(),
});

/** An order is invoiced at its cut-off, when it can no longer change. */
export function invoicesOf({ orders }: Account, now: number): z.infer<typeof Invoice>[] {
  const final = latestFirst(orders).filter((order) => !order.isCancelled && !isOpen(order.date, now));
  return final.map((order) => {
    const { slot, items, total, payment_method } = deliveryView(order);
    const issued_on = slot.cutoff_at.slice(0, 10);
    return {
      id: order.id.replace("QY", "INV"),
      order_id: order.id,
      issued_on,
      status: "paid",
      items,
      delivery_fee: slot.fee,
      total,
      payment_method,
    };
  });
}
