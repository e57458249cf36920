import { Refusal } from "papaver/company";
import { CUTOFF_IN_WORDS, dayOn, isOpen } from "./calendar.ts";
import { CARD, PRODUCTS, titleOf } from "./catalogue.ts";
import { type Delivery, offeredDays, type Shop } from "./shop.ts";

const CONFLICT = { status: 409 } as const;

/** Another customer's delivery is answered as if it did not exist. */
export function changeable(shop: Shop, customer: string, id: string, now: number): Delivery {
  const delivery = shop.deliveries.find((one) => one.id === id && one.customer === customer);
  if (!delivery) throw new Refusal("delivery_not_found", "You have no delivery with that ID.", { status: 404 });
  if (delivery.cancelled) throw new Refusal("delivery_cancelled", `Delivery ${id} was cancelled.`, CONFLICT);
  requireOpen(delivery.date, now);
  return delivery;
}

function requireOpen(date: string, now: number): void {
  const day = dayOn(date);
  if (!isOpen(day, now)) {
    throw new Refusal("past_cutoff", `Deliveries for ${day.label} became final at ${CUTOFF_IN_WORDS}.`, CONFLICT);
  }
}

export function requirePlace(shop: Shop, date: string, now: number): void {
  requireOpen(date, now);
  const days = offeredDays(shop, now);
  const day = days.find((one) => one.date === date);
  if (!day) throw new Refusal("date_unavailable", "We deliver from Monday to Saturday, up to three weeks ahead.");
  if (day.places_left > 0) return;
  const next = days.find((one) => one.date > date && one.places_left > 0);
  const offer = next ? ` The next day with room is ${next.label}.` : "";
  throw new Refusal("day_full", `The van is full on ${day.label}.${offer}`, CONFLICT);
}

export function requireStock(shop: Shop, id: string): void {
  const product = PRODUCTS.find((one) => one.id === id);
  if (!product) throw new Refusal("unknown_product", `The catalogue has no "${id}".`);
  if (!shop.stock[id]) throw new Refusal("out_of_stock", `${titleOf(product)} is sold out.`, CONFLICT);
}

/** A card holds one paragraph. Its length is in code points, as JSON Schema counts, so an emoji is not two. */
export function cardText(message = ""): string {
  const text = message.normalize().replace(/\s+/g, " ").trim() || CARD.default_message;
  const { length } = [...text];
  if (length > CARD.max_characters) {
    throw new Refusal("card_too_long", `A card holds ${CARD.max_characters} characters, and this has ${length}.`);
  }
  return text;
}

/** Writes a delivery, puts back what it held before, and takes what it holds now. */
export function withDelivery(shop: Shop, delivery: Delivery): Shop {
  const before = shop.deliveries.find(({ id }) => id === delivery.id);
  const stock = { ...shop.stock };
  if (before) stock[before.product] = (stock[before.product] ?? 0) + 1;
  if (!delivery.cancelled) stock[delivery.product] = (stock[delivery.product] ?? 0) - 1;
  const deliveries = before
    ? shop.deliveries.map((one) => (one === before ? delivery : one))
    : [...shop.deliveries, delivery];
  return { stock, deliveries };
}
