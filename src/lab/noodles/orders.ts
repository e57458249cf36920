import { z } from "zod";
import type { Customer } from "./customers.ts";
import { type Dish, MENU } from "./menu.ts";
import { cents, Money } from "./money.ts";
import { isBeforeCutoff, Slot, usualSlot } from "./slots.ts";

export const MAX_QUANTITY = 99;

export const Line = z.object({ item_id: z.string(), name: z.string(), quantity: z.int(), unit_price: Money });
export type Line = z.infer<typeof Line>;

/** One version of an order, as the kitchen keeps it. It holds the prices that were agreed. */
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

export function usualOrder({ id, usual }: Customer, number: number, now: number): Order {
  const items = MENU.map((dish) => lineOf(dish, usual[dish.id] ?? 0)).filter((line) => line.quantity > 0);
  return { id: `${id}-${1000 + number}`, customer: id, number, version: 1, slot: usualSlot(now), items };
}
