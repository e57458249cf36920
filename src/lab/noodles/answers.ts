import type { Message } from "papaver/company";
import { z } from "zod";
import type { Read } from "../planner.ts";
import { type Answer, formatMoney } from "../store/index.ts";
import { MENU } from "./menu.ts";
import { OrderView } from "./orders.ts";
import { describeOrder } from "./planner.ts";
import { type Slot, upcomingSlots } from "./slots.ts";

const CHANGE_FIELDS = ["order_id", "slot_id", "add", "remove"];
const CANCEL = /\bcancel (my|our|the) (\w+ )?(order|delivery)\b/i;
const CHANGE = /\b(move|change|reschedule|switch|add|remove|drop)\b/i;
const SHOW = /\b(show|see|what|when|where|check|read|list)\b/i;
const ORDERS = /\b(my|our|their|the user's) (\w+ )?(orders?|deliver(y|ies))\b|\borders\b/i;
const FOOD = /\b(menu|dish(es)?|food|eat|serve|sell|prices?|allerg\w*|gluten|nuts?|vegetarian|vegan|do you have)\b/i;
const SLOTS = /\b(slots?|deliver|delivery (times?|days?|fees?)|open|hours)\b/i;
const ALLERGENS =
  "Our kitchen handles wheat, soy, sesame, walnuts, egg and milk, so any dish may hold traces of them. Tell us about an allergy before you order.";
const SLOTS_NAMED = 6;

/** What the Company Agent knows beyond the planner. It matches words, and no model is involved. */
export async function answer(
  { text = "", data }: Message,
  read: Read,
  { origin, now }: { origin: string; now: number },
): Promise<Answer | undefined> {
  if (data && CHANGE_FIELDS.some((field) => field in data)) {
    const order_id = data.order_id ?? (await readOrders(read))[0]?.id ?? null;
    return { kind: "change", tool: "change_order", input: { ...data, order_id } };
  }
  if (CANCEL.test(text)) return { kind: "say", text: "I cannot cancel an order, but I can move it to a later slot." };

  // "Do you deliver on Saturday?" names a day, and still asks for no change.
  if (CHANGE.test(text)) return undefined;
  if (ORDERS.test(text)) {
    if (!SHOW.test(text) && /\b(want|like|get|to|for|on)\b/i.test(text)) return undefined;
    const orders = await readOrders(read);
    return { kind: "say", text: orders.map(describeOrder).join("\n\n"), data: { orders } };
  }
  if (SLOTS.test(text)) return aboutSlots(upcomingSlots(now).slots);
  return FOOD.test(text) ? aboutMenu(origin) : undefined;
}

async function readOrders(read: Read): Promise<OrderView[]> {
  return z.object({ orders: z.array(OrderView) }).parse(await read("my_orders")).orders;
}

function aboutMenu(origin: string): Answer {
  const dishes = MENU.map(
    ({ name, price, vegetarian }) => `- ${name}, ${formatMoney(price)}${vegetarian ? " (vegetarian)" : ""}`,
  );
  return {
    kind: "say",
    text: `This is what we cook:\n\n${dishes.join("\n")}\n\nThe menu at ${origin}/ describes each dish.`,
    data: { items: [...MENU] },
    links: [{ url: `${origin}/`, title: "Our menu" }],
    disclosures: [ALLERGENS],
  };
}

function aboutSlots(slots: Slot[]): Answer {
  const next = slots.slice(0, SLOTS_NAMED).map(({ label, fee }) => `- ${label}, for ${formatMoney(fee)}`);
  return {
    kind: "say",
    text: `We deliver lunch and dinner from Tuesday to Sunday, up to two weeks ahead. The next slots are:\n\n${next.join("\n")}`,
    data: { slots },
  };
}
