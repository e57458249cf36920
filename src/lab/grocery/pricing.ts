import { Refusal } from "papaver/company";
import { cents, formatMoney } from "../store/money.ts";
import { productOf } from "./catalogue.ts";
import { feeOf, type Slot } from "./slots.ts";
import { type Card, conflict, type Items } from "./state.ts";

export const MINIMUM_ORDER = 2500;
export const MAX_QUANTITY = 24;

export function dollars(amount: number): string {
  return formatMoney(cents(amount));
}

export function subtotalOf(items: Items): number {
  return Object.entries(items).reduce((sum, [id, quantity]) => sum + productOf(id).price * quantity, 0);
}

export function totalOf(delivery: Slot & { items: Items }): number {
  return subtotalOf(delivery.items) + feeOf(delivery);
}

export function describeItems(items: Items): string[] {
  return Object.entries(items).map(([id, quantity]) => {
    const { name, price } = productOf(id);
    return `${quantity} × ${name} (${dollars(price * quantity)})`;
  });
}

/** Zero takes the product out. Less is always allowed, however bare the shelf has become. */
export function withQuantity(items: Items, id: string, quantity: number, stock: Items): Items {
  const { name } = productOf(id);
  if (quantity > MAX_QUANTITY) throw new Refusal("too_many", `A delivery holds up to ${MAX_QUANTITY} of ${name}.`);
  if (quantity > (items[id] ?? 0)) checkStock({ [id]: quantity }, stock);
  return Object.fromEntries(Object.entries({ ...items, [id]: quantity }).filter(([, count]) => count > 0));
}

export function checkStock(items: Items, stock: Items): void {
  for (const [id, quantity] of Object.entries(items)) {
    const left = stock[id] ?? 0;
    if (quantity > left)
      throw conflict("out_of_stock", `${productOf(id).name}: ${left ? `only ${left} left` : "sold out"}.`);
  }
}

export function checkMinimum(items: Items): void {
  const short = MINIMUM_ORDER - subtotalOf(items);
  if (short <= 0) return;
  throw new Refusal(
    "below_minimum",
    `That is ${dollars(short)} short of our minimum order of ${dollars(MINIMUM_ORDER)}.`,
  );
}

export function hasExpired(card: Card, date: string): boolean {
  return card.expires < date.slice(0, 7);
}

export function checkCard(card: Card, date: string): Card {
  if (hasExpired(card, date)) throw new Refusal("card_expired", `${card.label} has expired. Choose another card.`);
  return card;
}
