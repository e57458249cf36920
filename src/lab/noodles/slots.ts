import { z } from "zod";
import { cents, Money } from "./money.ts";

export const Slot = z.object({
  id: z.string(),
  label: z.string(),
  day: z.string().describe('Such as "Saturday". The kitchen keeps UTC'),
  meal: z.enum(["lunch", "dinner"]),
  starts_at: z.iso.datetime(),
  cutoff_at: z.iso.datetime().describe("From then on, an order in this slot cannot be changed"),
  fee: Money,
});
export type Slot = z.infer<typeof Slot>;

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const DAYS_AHEAD = 14;
const CUTOFF_HOURS = 3;
const MEAL_HOURS = { lunch: 12, dinner: 18 };
const CLOSED_ON = "Monday";
const WEEKEND = ["Saturday", "Sunday"];

/** What the kitchen offers: lunch and dinner for two weeks, from tomorrow. */
export function upcomingSlots(now: number): Slot[] {
  return slotsBetween(now + DAY, DAYS_AHEAD);
}

/** Today's slots count until their cut-off, so terms that were quoted just before midnight can still be approved. */
export function findBookableSlot(id: string, now: number): Slot | undefined {
  return slotsBetween(now, DAYS_AHEAD + 1).find((slot) => slot.id === id && isBeforeCutoff(slot, now));
}

export function isBeforeCutoff(slot: Slot, now: number): boolean {
  return now < Date.parse(slot.cutoff_at);
}

/** Where a new order goes: a weekday's dinner, far enough off to leave time for a change. */
export function usualSlot(now: number): Slot {
  const day = daysFrom(now + 3 * DAY, 7).find((time) => ![CLOSED_ON, ...WEEKEND].includes(weekdayOf(time)));
  return slotOn(day ?? now, "dinner");
}

function slotsBetween(first: number, days: number): Slot[] {
  return daysFrom(first, days)
    .filter((time) => weekdayOf(time) !== CLOSED_ON)
    .flatMap((time) => [slotOn(time, "lunch"), slotOn(time, "dinner")]);
}

function daysFrom(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index * DAY);
}

const WEEKDAY = new Intl.DateTimeFormat("en-GB", { weekday: "long", timeZone: "UTC" });
const DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

function weekdayOf(time: number): string {
  return WEEKDAY.format(time);
}

function slotOn(time: number, meal: Slot["meal"]): Slot {
  const hour = MEAL_HOURS[meal];
  const start = new Date(time).setUTCHours(hour, 0, 0, 0);
  const starts_at = new Date(start).toISOString();
  const day = weekdayOf(time);
  return {
    id: `${starts_at.slice(0, 10)}-${meal}`,
    label: `${day} ${DATE.format(time)}, ${hour}:00–${hour + 1}:00 UTC`,
    day,
    meal,
    starts_at,
    cutoff_at: new Date(start - CUTOFF_HOURS * HOUR).toISOString(),
    fee: cents(WEEKEND.includes(day) ? 350 : 200),
  };
}
