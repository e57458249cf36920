import { z } from "zod";
import { DAY } from "../../protocol/time.ts";
import { cents, dateLabel, dateOf, datesFrom, Money, timeOf, weekdayOf } from "../store/index.ts";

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

const DAYS_AHEAD = 14;
const CUTOFF_HOURS = 3;
const MEAL_HOURS = { lunch: 12, dinner: 18 };
const CLOSED_ON = "Monday";
const BUSIEST = "Friday";
const WEEKEND = ["Saturday", "Sunday"];

/** Lunch and dinner for two weeks, from tomorrow. All of `slots` can be booked, and none of `full`. */
export function upcomingSlots(now: number): { slots: Slot[]; full: Slot[] } {
  const all = slotsFrom(dateOf(now + DAY), DAYS_AHEAD);
  return { slots: all.filter((slot) => !isFull(slot)), full: all.filter(isFull) };
}

/** Today's slots count until their cut-off, so terms that were quoted just before midnight can still be approved. */
export function findSlot(id: string, now: number): Slot | undefined {
  return slotsFrom(dateOf(now), DAYS_AHEAD + 1).find((slot) => slot.id === id && isBeforeCutoff(slot, now));
}

/** The same in every copy, so that a list which was read signed out still holds after a sign-in. */
export function isFull({ day, meal }: Slot): boolean {
  return day === BUSIEST && meal === "dinner";
}

export function isBeforeCutoff(slot: Slot, now: number): boolean {
  return now < Date.parse(slot.cutoff_at);
}

export function cutoffLabel({ cutoff_at }: Slot): string {
  return `${dateLabel(cutoff_at.slice(0, 10))}, ${cutoff_at.slice(11, 16)} UTC`;
}

/** Where a new order goes: a midweek dinner, far enough off to leave time for a change. */
export function usualSlot(now: number): Slot {
  const earliest = dateOf(now + 3 * DAY);
  const date = datesFrom(earliest, 7).find((each) => ![CLOSED_ON, BUSIEST, ...WEEKEND].includes(weekdayOf(each)));
  return slotOn(date ?? earliest, "dinner");
}

function slotsFrom(first: string, days: number): Slot[] {
  return datesFrom(first, days)
    .filter((date) => weekdayOf(date) !== CLOSED_ON)
    .flatMap((date) => [slotOn(date, "lunch"), slotOn(date, "dinner")]);
}

function slotOn(date: string, meal: Slot["meal"]): Slot {
  const hour = MEAL_HOURS[meal];
  const day = weekdayOf(date);
  return {
    id: `${date}-${meal}`,
    label: `${dateLabel(date)}, ${hour}:00–${hour + 1}:00 UTC`,
    day,
    meal,
    starts_at: new Date(timeOf(date, hour)).toISOString(),
    cutoff_at: new Date(timeOf(date, hour - CUTOFF_HOURS)).toISOString(),
    fee: cents(WEEKEND.includes(day) ? 350 : 200),
  };
}
