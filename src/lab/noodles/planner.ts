import { z } from "zod";
import type { Plan, Planner, Read } from "../planner.ts";
import { formatMoney, Money } from "../store/money.ts";
import { chooseSlot, readWish } from "../wishes.ts";

const Slot = z.object({ id: z.string(), label: z.string(), day: z.string(), meal: z.string(), starts_at: z.string() });
const Dishes = z.array(z.object({ id: z.string(), name: z.string() }));
const Menu = z.object({ items: Dishes, sold_out: Dishes });
const Slots = z.object({ slots: z.array(Slot), full: z.array(Slot) });
const Line = z.object({ name: z.string(), quantity: z.int() });
const Order = z.object({ id: z.string(), slot: Slot, changeable: z.boolean(), items: z.array(Line), total: Money });
const Orders = z.object({ orders: z.array(Order) });

const OURS =
  /\b(noodles?|ramen|udon|tantanmen|soba|gyozas?|edamame|matcha|mochi|heron|lunch(time)?|dinner(time)?|menu)\b/i;
const COULD_BE =
  /\b(deliver(y|ies)|orders?|move|reschedule|add|remove|drop|cucumbers?|ice cream|(mon|tues|wednes|thurs|fri|satur|sun)day)\b/i;

export const planner: Planner = {
  samples: [
    "Add a matcha ice cream and move it to Sunday lunchtime.",
    "Move my delivery to Saturday and add a side of gyoza.",
  ],
  rate: (sentence) => (OURS.test(sentence) ? 2 : COULD_BE.test(sentence) ? 1 : 0),
  plan,
};

async function plan(sentence: string, read: Read, now: number): Promise<Plan> {
  const say = (text: string): Plan => ({ kind: "say", text });
  const { items, sold_out } = Menu.parse(await read("menu"));
  const { slots, full } = Slots.parse(await read("delivery_slots"));
  const wish = readWish(sentence, items, slots, now);
  const ideal = readWish(sentence, [...items, ...sold_out], [...slots, ...full], now);
  if (ideal.kind === "change") {
    const gone = sold_out.find(({ id }) => ideal.add.some(({ item_id }) => item_id === id));
    if (gone) return say(`${gone.name} is sold out, so I have changed nothing.`);
    const [first] = ideal.slots ?? [];
    if (first && ideal.slots?.every((slot) => full.includes(slot))) return say(`${first.label} is fully booked.`);
  }
  if (wish.kind === "reply") return say(wish.text);

  const [order] = Orders.parse(await read("my_orders")).orders;
  if (!order) return say("You have no orders.");
  if (wish.kind === "show_order") return say(describeOrder(order));
  const { add, remove } = wish;
  const slot = wish.slots && chooseSlot(wish.slots, order.slot);
  const move = slot && slot.id !== order.slot.id ? { slot_id: slot.id } : undefined;
  if (!move && add.length + remove.length === 0) return say(`Your order already comes on ${order.slot.label}.`);
  return { kind: "change", tool: "change_order", input: { order_id: order.id, ...move, add, remove } };
}

export function describeOrder({ id, slot, items, total, changeable }: z.infer<typeof Order>): string {
  const dishes = items.map(({ quantity, name }) => `${quantity} × ${name}`).join(", ");
  const status = changeable ? "can still be changed" : "is past its cut-off";
  return `Order ${id}, for ${slot.label}: ${dishes}. It comes to ${formatMoney(total)}, and ${status}.`;
}
