import { addDays, dateLabel, timeOf, WEEKDAYS, weekdayOf } from "../store/dates.ts";

export type Weekday = (typeof WEEKDAYS)[number];

export const WINDOWS = ["morning", "afternoon", "evening"] as const;
export type Window = (typeof WINDOWS)[number];

export const HOURS: Record<Window, [from: number, to: number]> = {
  morning: [8, 10],
  afternoon: [13, 15],
  evening: [18, 20],
};

const CUTOFF_HOUR = 20;

/** Weeks begin on Monday. */
export function inWeekOf(date: string, weekday: Weekday): string {
  return addDays(date, WEEKDAYS.indexOf(weekday) - WEEKDAYS.indexOf(weekdayOf(date)));
}

/** Packing begins the evening before. */
export function cutoffOf(date: string): number {
  return timeOf(date, CUTOFF_HOUR - 24);
}

export function isOpen(date: string, now: number): boolean {
  return now < cutoffOf(date);
}

/** This date, or the first of the same weekday after it that is before its cut-off. */
export function firstOpen(date: string, now: number): string {
  let open = date;
  while (!isOpen(open, now)) open = addDays(open, 7);
  return open;
}

export function hoursLabel(window: Window): string {
  return `${HOURS[window].map((hour) => `${hour}:00`).join("–")} UTC`;
}

export function slotLabel({ date, window }: { date: string; window: Window }): string {
  return `${dateLabel(date)}, ${hoursLabel(window)}`;
}
