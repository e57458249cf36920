import { Refusal } from "papaver/company";
import { z } from "zod";
import { addDays, dateLabel, dateOf, datesFrom, timeOf } from "../store/dates.ts";
import { cents, Money } from "../store/money.ts";
import { type Day, spanLabel } from "./dates.ts";
import { EXTRAS, quantityOf } from "./extras.ts";
import { isWeekendNight, ROOMS, type Room } from "./rooms.ts";

export type Stay = {
  id: string;
  customer: string;
  room_id: string;
  check_in: Day;
  nights: number;
  guests: number;
  extras: string[];
};

/** One visitor's copy of the guest book. */
export type State = { stays: Stay[] };

const CUTOFF_DAYS = 2;
const CHECK_IN_HOUR = 15;

const Charge = z.object({ name: z.string(), quantity: z.int(), unit_price: Money, price: Money });
export type Charge = z.infer<typeof Charge>;

/** A stay as its guest sees it. */
export const StayView = z.object({
  id: z.string(),
  room_id: z.string(),
  room: z.string(),
  check_in: z.iso.date(),
  check_out: z.iso.date(),
  label: z.string(),
  nights: z.int(),
  guests: z.int(),
  extras: z.array(z.string()).describe("IDs from extras"),
  status: z.enum(["upcoming", "under_way", "past"]),
  changeable: z.boolean(),
  cutoff_at: z.iso.datetime().describe("From then on, the stay cannot be changed"),
  charges: z.array(Charge),
  total: Money,
});
export type StayView = z.infer<typeof StayView>;

export function viewOf(stay: Stay, now: number): StayView {
  const { id, room_id, check_in, nights, guests, extras } = stay;
  const check_out = addDays(check_in, nights);
  const today = dateOf(now);
  return {
    id,
    room_id,
    room: roomFor(room_id).name,
    check_in,
    check_out,
    label: spanLabel(check_in, nights),
    nights,
    guests,
    extras,
    status: today < check_in ? "upcoming" : today <= check_out ? "under_way" : "past",
    changeable: isChangeable(stay, now),
    cutoff_at: new Date(cutoffOf(stay)).toISOString(),
    charges: chargesOf(stay),
    total: totalOf(stay),
  };
}

/** Those that can be changed come first, and then the soonest. */
export function staysOf(state: State, customer: string, now: number): StayView[] {
  return state.stays
    .filter((stay) => stay.customer === customer)
    .map((stay) => viewOf(stay, now))
    .sort((a, b) => Number(b.changeable) - Number(a.changeable) || a.check_in.localeCompare(b.check_in));
}

export function roomFor(id: string): Room {
  const room = ROOMS.find((room) => room.id === id);
  if (!room) throw new Refusal("unknown_room", `We have no room "${id}". See rooms.`);
  return room;
}

export function nightsOf({ check_in, nights }: Pick<Stay, "check_in" | "nights">): Day[] {
  return datesFrom(check_in, nights);
}

export function isChangeable(stay: Stay, now: number): boolean {
  return now < cutoffOf(stay);
}

export function cutoffLabel({ check_in }: Pick<Stay, "check_in">): string {
  return `${dateLabel(addDays(check_in, -CUTOFF_DAYS))}, ${CHECK_IN_HOUR}:00 UTC`;
}

function cutoffOf({ check_in }: Stay): number {
  return timeOf(addDays(check_in, -CUTOFF_DAYS), CHECK_IN_HOUR);
}

export function chargesOf(stay: Stay): Charge[] {
  const room = roomFor(stay.room_id);
  const weekendNights = nightsOf(stay).filter(isWeekendNight).length;
  const extras = EXTRAS.filter((extra) => stay.extras.includes(extra.id));
  return [
    charge("Weekend night", weekendNights, room.weekend_rate),
    charge("Weeknight", stay.nights - weekendNights, room.weeknight_rate),
    ...extras.map((extra) => charge(extra.name, quantityOf(extra, stay), extra.price)),
  ].filter(({ quantity }) => quantity > 0);
}

function charge(name: string, quantity: number, unit_price: Money): Charge {
  return { name, quantity, unit_price, price: cents(quantity * unit_price.amount) };
}

export function totalOf(stay: Stay): Money {
  return cents(chargesOf(stay).reduce((sum, { price }) => sum + price.amount, 0));
}
