import type { Message } from "papaver/company";
import { readWish, type Wish } from "../../wishes.ts";
import { MENU } from "../menu.ts";
import { type Slot, upcomingSlots } from "../slots.ts";

/** What a message is about. */
export type Topic =
  | Wish<Slot>
  | { kind: "exact_change"; input: Record<string, unknown> }
  | { kind: "reply"; text: string }
  | { kind: "menu" | "slots" | "staff" | "user" | "unknown" };

const CHANGE_FIELDS = ["order_id", "slot_id", "add", "remove"];
const STAFF = /\b(human|staff|manager|representative|hand ?off|(a|real) person|(to|with) (someone|somebody))\b/i;
const USER = /\b(ask|ask for|invite|(speak|talk) (to|with)) (the|my) (user|customer)\b|\bdirect conversation\b/i;
const CANCEL = /\bcancel (my|our|the) (\w+ )?(order|delivery)\b/i;
const CHANGE = /\b(move|change|reschedule|switch|add|remove|drop)\b/i;
const ORDERS = /\b(my|our|their|the user's) (\w+ )?(orders?|deliver(y|ies))\b|\borders\b/i;
const FOOD = /\b(menu|dish(es)?|food|eat|serve|sell|prices?|allerg\w*|gluten|nuts?|vegetarian|vegan|do you have)\b/i;
const SLOTS = /\b(slots?|deliver|delivery (times?|days?|fees?)|open|hours)\b/i;

/** Matches words. No model is involved. */
export function readTopic({ text = "", data }: Message, now: number): Topic {
  if (data && CHANGE_FIELDS.some((field) => field in data)) return { kind: "exact_change", input: data };
  if (STAFF.test(text)) return { kind: "staff" };
  if (USER.test(text)) return { kind: "user" };
  if (CANCEL.test(text)) return { kind: "reply", text: "I cannot cancel an order, but I can move it to a later slot." };

  // "Do you deliver on Saturday?" names a day, and still asks for no change.
  const isQuestion = !CHANGE.test(text) && !ORDERS.test(text);
  if (isQuestion && SLOTS.test(text)) return { kind: "slots" };
  if (isQuestion && FOOD.test(text)) return { kind: "menu" };

  const reading = readWish(text, MENU, upcomingSlots(now), now);
  if (reading.kind !== "reply" || !reading.isLost) return reading;
  return { kind: ORDERS.test(text) && !CHANGE.test(text) ? "show_order" : "unknown" };
}

export function needsAccount({ kind }: Topic): boolean {
  return kind === "show_order" || kind === "change" || kind === "exact_change";
}
