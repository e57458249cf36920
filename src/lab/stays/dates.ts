import { addDays, dateLabel, nextWeekday } from "../store/dates.ts";

/** A calendar date such as "2030-03-08". A night has the date of its evening. */
export type Day = string;

export function mondayOf(day: Day): Day {
  return nextWeekday(addDays(day, -6), "Monday");
}

/** "8 March". */
export function dayAndMonth(day: Day): string {
  return dateLabel(day).replace(/^\w+ /, "");
}

export function spanLabel(checkIn: Day, nights: number): string {
  return `${dateLabel(checkIn)} to ${dateLabel(addDays(checkIn, nights))}`;
}
