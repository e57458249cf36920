import { z } from "zod";
import { DAY } from "../../protocol/time.ts";
import { timeOf, weekdayOf } from "../store/dates.ts";
import { cents, Money } from "../store/money.ts";
import type { Day } from "./dates.ts";

export const Room = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  sleeps: z.int().describe("The most guests that it takes"),
  minimum_nights: z.int().describe("A stay with a Friday or Saturday night is at least 2 in any room"),
  weeknight_rate: Money,
  weekend_rate: Money.describe("For a Friday or Saturday night"),
});
export type Room = z.infer<typeof Room>;

export const ROOMS: readonly Room[] = [
  {
    id: "boat-loft",
    name: "Boat Loft",
    description: "Over the old boathouse, with the lake slapping at the floorboards and a ladder down for swimmers.",
    sleeps: 2,
    minimum_nights: 1,
    weeknight_rate: cents(13_500),
    weekend_rate: cents(16_500),
  },
  {
    id: "orchard-room",
    name: "Orchard Room",
    description: "On the ground floor, with no steps. Its doors open under the pear trees, and there is a day bed.",
    sleeps: 3,
    minimum_nights: 1,
    weeknight_rate: cents(12_000),
    weekend_rate: cents(14_500),
  },
  {
    id: "comet-attic",
    name: "Comet Attic",
    description: "Forty-one stairs up: a single bed, a writing desk and the darkest sky in the valley.",
    sleeps: 1,
    minimum_nights: 1,
    weeknight_rate: cents(7800),
    weekend_rate: cents(9200),
  },
  {
    id: "pine-cabin",
    name: "Pine Cabin",
    description: "Five minutes into the wood, with a stove, a porch and two bunks behind a curtain.",
    sleeps: 4,
    minimum_nights: 2,
    weeknight_rate: cents(17_500),
    weekend_rate: cents(21_000),
  },
];

/**
 * The nights that other guests have, as weeks from Monday that repeat. They follow from the date alone, so a visitor
 * sees the same ones before and after signing in. The Boat Loft keeps its weekends free for the sample request.
 */
const OTHER_GUESTS: Record<string, string> = {
  "boat-loft": "xx..... ..xx... .xx...x x......",
  "orchard-room": "....xx. xx..... ...xxxx ..x.... .......",
  "comet-attic": "..xxx.. ....xxx x......",
  "pine-cabin": "....xxx x...... ...xxx. xxx.... ....... ....xx.",
};
const A_MONDAY = "1970-01-05";

export function isTakenByOthers(room: Room, night: Day): boolean {
  const rota = OTHER_GUESTS[room.id]?.replaceAll(" ", "") ?? ".";
  return rota[((timeOf(night) - timeOf(A_MONDAY)) / DAY) % rota.length] === "x";
}

export function isWeekendNight(night: Day): boolean {
  return ["Friday", "Saturday"].includes(weekdayOf(night));
}

export function rateOf(room: Room, night: Day): Money {
  return isWeekendNight(night) ? room.weekend_rate : room.weeknight_rate;
}

export function minimumNights(room: Room, nights: Day[]): number {
  return Math.max(room.minimum_nights, nights.some(isWeekendNight) ? 2 : 1);
}
