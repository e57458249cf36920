import { z } from "zod";
import { DAY } from "../../protocol/time.ts";
import { addDays, cents, dateLabel, dateOf, datesFrom, Money, nextWeekday, timeOf, weekdayOf } from "../store/index.ts";

export const Day = z.object({
  date: z.iso.date(),
  label: z.string(),
  weekday: z.string().describe('Such as "Friday". The shop keeps UTC'),
  cutoff_at: z.iso.datetime().describe("From then on, nothing for this day can be booked, changed or cancelled"),
  fee: Money,
});
export type Day = z.infer<typeof Day>;

const DAYS_AHEAD = 21;
const CUTOFF_HOUR = 14;
export const CUTOFF_IN_WORDS = `${CUTOFF_HOUR}:00 UTC on the day before`;

export function dayOn(date: string): Day {
  const weekday = weekdayOf(date);
  return {
    date,
    label: dateLabel(date),
    weekday,
    cutoff_at: new Date(timeOf(date, CUTOFF_HOUR) - DAY).toISOString(),
    fee: cents(weekday === "Saturday" ? 900 : 600),
  };
}

export function isOpen(day: Day, now: number): boolean {
  return now < Date.parse(day.cutoff_at);
}

/** The first such weekday that leaves more than 24 hours before its cut-off. */
export function roomyDate(weekday: "Tuesday" | "Friday", now: number): string {
  const date = nextWeekday(dateOf(now + 2 * DAY), weekday);
  return isOpen(dayOn(date), now + DAY) ? date : addDays(date, 7);
}

/** The days of the next three weeks on which the van goes out, and whose cut-off is still ahead. */
export function openDays(now: number): Day[] {
  return datesFrom(dateOf(now + DAY), DAYS_AHEAD)
    .map(dayOn)
    .filter((day) => day.weekday !== "Sunday" && isOpen(day, now));
}

/** What the shop's other trade leaves of the van. A wedding takes all of it on every second Wednesday. */
export function placesOn({ date, weekday }: Day): number {
  const isWeddingWeek = Math.floor(timeOf(date) / (7 * DAY)) % 2 === 0;
  if (weekday === "Wednesday" && isWeddingWeek) return 0;
  return weekday === "Thursday" ? 1 : 4;
}
