import { z } from "zod";
import { cents, Money } from "../store/index.ts";
import { CUSTOMERS, type Regular } from "./customers.ts";
import { type Dish, MENU } from "./menu.ts";
import { isBeforeCutoff, Slot, usualSlot } from "./slots.ts";

export const MAX_QUANTITY = 99;
const ORDERS_KEPT = 5;

export const Line = z.object({ item_id: z.string(), name: z.string(), quantity: z.int(), unit_price: Money });
export type Line = z.infer<typeof Line>;

/** One copy of the noodle bar. Each customer's orders stand newest first. */
export interface Kitchen {
  orders: Order[];
}

/** An order, as the kitchen keeps it. It holds the prices that were agreed. */
export interface Order {
  id: string;
  customer: string;
  /** Counts the customer's orders. */
  number: number;
  version: number;
  slot: Slot;
  items: Line[];
}

/** An order as its customer sees it. */
export const OrderView = z.object({
  id: z.string(),
  slot_id: z.string(),
  slot: Slot,
  changeable: z.boolean(),
  items: z.array(Line),
  total: Money.describe("With the slot's delivery fee"),
});
export type OrderView = z.infer<typeof OrderView>;

export function viewOf(order: Order, now: number): OrderView {
  const { id, slot, items } = order;
  return { id, slot_id: slot.id, slot, changeable: isBeforeCutoff(slot, now), items, total: totalOf(order) };
}

export function priceOf(line: Line): Money {
  return cents(line.quantity * line.unit_price.amount);
}

export function totalOf({ slot, items }: Order): Money {
  return cents(items.reduce((sum, line) => sum + priceOf(line).amount, slot.fee.amount));
}

export function lineOf(dish: Dish, quantity: number): Line {
  return { item_id: dish.id, name: dish.name, quantity, unit_price: dish.price };
}

/** Once a customer's newest order is past its cut-off, their usual is booked again. */
export function bookUsuals({ orders }: Kitchen, now: number): Kitchen {
  const upToDate = (customer: Regular): Order[] => {
    const own = orders.filter((order) => order.customer === customer.id);
    const [newest] = own;
    if (newest && isBeforeCutoff(newest.slot, now)) return own;
    return [usualOrder(customer, (newest?.number ?? 0) + 1, now), ...own].slice(0, ORDERS_KEPT);
  };
  return { orders: CUSTOMERS.flatMap(upToDate) };
}

export function ordersOf({ orders }: Kitchen, customer: Regular, now: number): OrderView[] {
  return orders.filter((order) => order.customer === customer.id).map((order) => viewOf(order, now));
}

function usualOrder({ id, usual }: Regular, number: number, now: number): Order {
  const items = MENU.map((dish) => lineOf(dish, usual[dish.id] ?? 0)).filter((line) => line.quantity > 0);
  return { id: `${id}-${1000 + number}`, customer: id, number, version: 1, slot: usualSlot(now), items };
}
