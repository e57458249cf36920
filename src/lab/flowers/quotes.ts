import { Refusal } from "papaver/company";
import type { JsonObject } from "../../protocol/json.ts";
import { bullets, cents, describeDifference, formatMoney, type Quote } from "../store/index.ts";
import { CARD, titleOf } from "./catalogue.ts";
import type { Booking, Cancellation, Change } from "./inputs.ts";
import { cardText, changeable, requirePlace, requireStock, withDelivery } from "./rules.ts";
import { type DeliveryView, deliveryId, type Shop, viewOf } from "./shop.ts";

/** Keeps a copy small. Cancelled and past deliveries count too. */
export const MAX_DELIVERIES = 40;

type Quoted = Quote<Shop, DeliveryView>;

export function quoteChange(shop: Shop, customer: string, change: Change, now: number): Quoted {
  const old = changeable(shop, customer, change.delivery_id, now);
  if (change.card && change.remove_card) throw new Refusal("conflicting_card", "Give card or remove_card, not both.");
  const next = { ...old, product: change.product_id ?? old.product, date: change.date ?? old.date };
  if (change.card) next.card = cardText(change.card.message);
  if (change.remove_card) next.card = null;
  if (next.product !== old.product) requireStock(shop, next.product);
  if (next.date !== old.date) requirePlace(shop, next.date, now);

  const [from, to] = [viewOf(old, now), viewOf(next, now)];
  const lines: string[] = [];
  const difference = cents(to.total.amount - from.total.amount);
  const terms: JsonObject = { price_difference: difference, ...identify(from) };
  if (next.product !== old.product) {
    lines.push(`Send ${productWords(to, "**")} in place of ${productWords(from)}`);
    terms.flowers = { from: titleOf(from.product), to: titleOf(to.product) };
  }
  if (next.date !== old.date) {
    lines.push(`Deliver on ${dayWords(to, "**")} in place of ${dayWords(from)}`);
    terms.move = { from: from.day.label, to: to.day.label };
  }
  if (next.card !== old.card) {
    lines.push(cardWords(old.card, next.card));
    terms.card = { from: old.card ?? "No card", to: next.card ?? "No card" };
  }
  if (lines.length === 0) throw new Refusal("nothing_to_change", "That is how the delivery is booked already.");

  const lead = `You pay **${describeDifference(difference)}**, and ${deliveryWords(from)} comes to ${formatMoney(to.total)}.`;
  return {
    summary: bullets(lead, lines),
    terms: { ...terms, new_total: to.total },
    basis: old,
    next: withDelivery(shop, next),
    result: to,
  };
}

export function quoteBooking(shop: Shop, customer: string, booking: Booking, now: number): Quoted {
  if (shop.deliveries.length >= MAX_DELIVERIES) {
    throw new Refusal("too_many_deliveries", `A practice shop keeps up to ${MAX_DELIVERIES} deliveries.`);
  }
  const { product_id: product, date, recipient, address } = booking;
  requireStock(shop, product);
  requirePlace(shop, date, now);
  const card = booking.card ? cardText(booking.card.message) : null;
  const id = deliveryId(shop.deliveries.length);
  const delivery = { id, customer, date, product, recipient, address, card, cancelled: false };
  const view = viewOf(delivery, now);
  return {
    summary: bullets(`You pay **${formatMoney(view.total)}** for a new delivery.`, [
      `Send ${productWords(view, "**")} to ${literal(recipient)}, ${literal(address)}`,
      `Deliver on ${dayWords(view, "**")}`,
      card === null ? "No card" : cardWords(null, card),
    ]),
    terms: {
      price_difference: view.total,
      flowers: titleOf(view.product),
      day: view.day.label,
      recipient,
      address,
      card: card ?? "No card",
    },
    next: withDelivery(shop, delivery),
    result: view,
  };
}

export function quoteCancellation(shop: Shop, customer: string, { delivery_id }: Cancellation, now: number): Quoted {
  const cancelled = { ...changeable(shop, customer, delivery_id, now), cancelled: true };
  const view = viewOf(cancelled, now);
  return {
    summary: `You get **${formatMoney(view.total)} back**, and ${deliveryWords(view)} is cancelled. ${titleOf(view.product)} will not be sent.`,
    terms: { price_difference: cents(-view.total.amount), ...identify(view), cancel: titleOf(view.product) },
    next: withDelivery(shop, cancelled),
    result: view,
  };
}

function identify({ id, recipient, day }: DeliveryView): JsonObject {
  return { delivery: id, recipient, booked_for: day.label };
}

/** A summary is Markdown, in which a customer's words must stay words. */
function literal(text: string): string {
  return text.replace(/[\\`*_[\]<>&~]/g, "\\$&");
}

function deliveryWords({ id, recipient, day }: DeliveryView): string {
  return `delivery ${id}, to ${literal(recipient)} on ${day.label},`;
}

function productWords({ product }: DeliveryView, mark = ""): string {
  return `${mark}${titleOf(product)}${mark} at ${formatMoney(product.price)}`;
}

function dayWords({ day }: DeliveryView, mark = ""): string {
  return `${mark}${day.label}${mark} (${formatMoney(day.fee)} delivery)`;
}

function cardWords(from: string | null, to: string | null): string {
  const price = formatMoney(CARD.price);
  if (to === null) return `**Remove the card** (${price}) that says “${literal(from ?? "")}”`;
  if (from !== null) return `**Rewrite the card** to say “${literal(to)}” in place of “${literal(from)}”`;
  const words = to === CARD.default_message ? "with our default message," : "that says";
  return `**Add a card** (${price}) ${words} “${literal(to)}”`;
}
