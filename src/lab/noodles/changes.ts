import { Refusal } from "papaver/company";
import { z } from "zod";
import { Id } from "../store/ids.ts";
import { cents, type Money } from "../store/index.ts";
import { findDish, SOLD_OUT } from "./menu.ts";
import { type Line, lineOf, MAX_QUANTITY, type Order, totalOf } from "./orders.ts";
import { cutoffLabel, findSlot, isBeforeCutoff, isFull, type Slot } from "./slots.ts";

const Portions = z
  .array(z.object({ item_id: Id.describe("From menu"), quantity: z.int().min(1).max(MAX_QUANTITY) }))
  .max(20);

export const Change = z.object({
  order_id: Id.describe("From my_orders"),
  slot_id: Id.optional().describe("The slot to move to, from delivery_slots"),
  add: Portions.optional().describe("Dishes to add to those in the order"),
  remove: Portions.optional().describe("Dishes to take out of it"),
});
export type Change = z.infer<typeof Change>;

/** All that the customer agrees to. The price difference comes first, because that is what they look for. */
export interface Terms {
  price_difference: Money;
  order_id: string;
  move?: { from: SlotTerms; to: SlotTerms };
  add: Line[];
  remove: Line[];
  new_total: Money;
}

type SlotTerms = Pick<Slot, "id" | "label" | "fee">;

/** Works out what a change would make of an order, or refuses it. It writes nothing. */
export function quoteChange(order: Order, change: Change, now: number): { terms: Terms; changed: Order } {
  if (!isBeforeCutoff(order.slot, now)) {
    throw new Refusal("past_cutoff", `This order could be changed only until ${cutoffLabel(order.slot)}.`, {
      status: 409,
    });
  }
  if (!change.slot_id && !change.add?.length && !change.remove?.length) {
    throw new Refusal("nothing_to_change", "Give at least one of slot_id, add and remove.");
  }
  const slot = change.slot_id ? slotFor(change.slot_id, now) : order.slot;
  const add = linesFor(change.add, order);
  const remove = linesFor(change.remove, order);
  const changed = { ...order, version: order.version + 1, slot, items: adjust(order.items, add, remove) };
  const terms = {
    price_difference: cents(totalOf(changed).amount - totalOf(order).amount),
    order_id: order.id,
    ...(slot.id !== order.slot.id && { move: { from: slotTerms(order.slot), to: slotTerms(slot) } }),
    add,
    remove,
    new_total: totalOf(changed),
  };
  return { terms, changed };
}

function slotFor(id: string, now: number): Slot {
  const slot = findSlot(id, now);
  if (!slot) throw new Refusal("slot_unavailable", `The slot "${id}" cannot be booked. See delivery_slots.`);
  if (isFull(slot)) throw new Refusal("slot_full", `${slot.label} is fully booked.`, { status: 409 });
  return slot;
}

function slotTerms({ id, label, fee }: Slot): SlotTerms {
  return { id, label, fee };
}

/** A dish that is in the order already keeps the price that it has there. */
function linesFor(portions: Change["add"] = [], order: Order): Line[] {
  return portions.map(({ item_id, quantity }) => {
    const gone = SOLD_OUT.find(({ id }) => id === item_id);
    if (gone) throw new Refusal("sold_out", `${gone.name} is sold out.`, { status: 409 });
    const dish = findDish(item_id);
    if (!dish) throw new Refusal("unknown_item", `"${item_id}" is not on the menu.`);
    return { ...lineOf(dish, quantity), ...order.items.find((line) => line.item_id === item_id), quantity };
  });
}

function adjust(items: Line[], add: Line[], remove: Line[]): Line[] {
  const lines = new Map<string, Line>();
  for (const line of [...items, ...add, ...remove.map((taken) => ({ ...taken, quantity: -taken.quantity }))]) {
    lines.set(line.item_id, { ...line, quantity: line.quantity + (lines.get(line.item_id)?.quantity ?? 0) });
  }
  for (const { name, quantity } of lines.values()) {
    if (quantity < 0) throw new Refusal("not_in_order", `The order does not hold that many of ${name}.`);
    if (quantity > MAX_QUANTITY) throw new Refusal("too_many", `An order holds up to ${MAX_QUANTITY} of ${name}.`);
  }
  const kept = [...lines.values()].filter((line) => line.quantity > 0);
  if (kept.length === 0) throw new Refusal("empty_order", "An order must keep at least one dish.");
  return kept;
}
