import type { Plan, Read } from "../../planner.ts";
import { fetchAs, type Order, type Recurring, type Slot, say } from "./answers.ts";
import type { When } from "./words.ts";

export async function moveRecurring(when: When, read: Read): Promise<Plan> {
  const { slot: current, paused } = await fetchAs<Recurring>(read, "my_recurring_delivery");
  const weekday = when.weekday ?? current.weekday;
  if (weekday === current.weekday && (when.window ?? current.window) === current.window) {
    const next = paused ? "It is paused." : `The next one is on ${current.label}.`;
    return say(`Your recurring delivery is already on ${weekday} ${current.window}s. ${next}`);
  }
  const slot = await freeSlot({ weekday, window: when.window }, current.window, read);
  return "kind" in slot
    ? slot
    : { kind: "change", tool: "change_recurring_delivery", input: { weekday, window: slot.window } };
}

export async function changeRecurring(text: string, read: Read): Promise<Plan> {
  const { slot, paused } = await fetchAs<Recurring>(read, "my_recurring_delivery");
  if (/\bskip\b/.test(text)) return { kind: "change", tool: "skip_recurring_delivery", input: { date: slot.date } };
  const pause = /\bpause\b/.test(text);
  if (pause === paused) return say(`Your recurring delivery is ${paused ? "already" : "not"} paused.`);
  return { kind: "change", tool: "change_recurring_delivery", input: { paused: pause } };
}

/** Moves the order, or with no time cancels it. The sentence must give its ID if there is more than one. */
export async function changeOrder(text: string, when: When | null, read: Read): Promise<Plan> {
  const { orders } = await fetchAs<{ orders: Order[] }>(read, "my_orders");
  const id = text.match(/\bqy-\w+/)?.[0].toUpperCase();
  const [order, other] = orders.filter((order) => (id ? order.id === id : order.status === "scheduled"));
  if (!order) return say("I found no such order that can still be changed.");
  if (other)
    return say(`You have more than one. Say it again with the order's number, such as ${order.id} or ${other.id}.`);
  if (!when) return { kind: "change", tool: "cancel_order", input: { order_id: order.id } };
  const weekday = when.weekday ?? order.slot.weekday;
  if (weekday === order.slot.weekday && (when.window ?? order.slot.window) === order.slot.window) {
    return say(`Order ${order.id} already comes on ${order.slot.label}.`);
  }
  const slot = await freeSlot(
    { ...when, weekday },
    order.slot.window,
    read,
    when.weekday ? undefined : order.slot.date,
  );
  return "kind" in slot
    ? slot
    : { kind: "change", tool: "move_order", input: { order_id: order.id, slot_id: slot.id } };
}

export async function checkOut({ weekday, window }: When, read: Read): Promise<Plan> {
  if (!weekday) return say('Tell me the day too, as in "Check out my basket for Thursday evening".');
  const slot = await freeSlot({ weekday, window }, "evening", read);
  return "kind" in slot ? slot : { kind: "change", tool: "checkout", input: { slot_id: slot.id } };
}

/** A slot on the first such weekday. If no time of day is asked for, the usual one if it has room. */
async function freeSlot(when: When, usual: string, read: Read, date?: string): Promise<Slot | Plan> {
  const { slots } = await fetchAs<{ slots: (Slot & { places_left: number })[] }>(read, "delivery_slots");
  const day = date ?? slots.find((slot) => slot.weekday === when.weekday)?.date;
  const free = slots.filter((slot) => slot.date === day && slot.places_left > 0);
  const slot = free.find((slot) => slot.window === (when.window ?? usual)) ?? (when.window ? undefined : free[0]);
  if (slot) return slot;
  if (free.length === 0) return say(`Every van is full on ${when.weekday}. Try another day.`);
  return say(
    `${when.weekday} ${when.window} is full. There is room in the ${free.map((slot) => slot.window).join(" and the ")}.`,
  );
}
