/* Every store keeps UTC. A date is written as "2027-01-09". */

import { DAY, HOUR } from "../../protocol/time.ts";

export const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"] as const;
type Weekday = (typeof WEEKDAYS)[number];

const DAY_AND_MONTH = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "long", timeZone: "UTC" });

export function dateOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function timeOf(date: string, hour = 0): number {
  return Date.parse(`${date}T00:00:00Z`) + hour * HOUR;
}

export function addDays(date: string, days: number): string {
  return dateOf(timeOf(date) + days * DAY);
}

export function datesFrom(first: string, count: number): string[] {
  return Array.from({ length: count }, (_, index) => addDays(first, index));
}

export function weekdayOf(date: string): Weekday {
  return WEEKDAYS[(new Date(timeOf(date)).getUTCDay() + 6) % 7] as Weekday;
}

/** The first such day, on or after `from`. */
export function nextWeekday(from: string, weekday: Weekday): string {
  return addDays(from, (WEEKDAYS.indexOf(weekday) - WEEKDAYS.indexOf(weekdayOf(from)) + 7) % 7);
}

/** "Saturday 9 January". */
export function dateLabel(date: string): string {
  return `${weekdayOf(date)} ${DAY_AND_MONTH.format(timeOf(date))}`;
}
