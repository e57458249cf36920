import { Refusal } from "papaver/company";
import { z } from "zod";
import { counted } from "../../protocol/text.ts";
import { addDays, dateLabel, dateOf } from "../store/dates.ts";
import { cents, Money } from "../store/money.ts";
import { type Day, dayAndMonth, spanLabel } from "./dates.ts";
import { isTakenByOthers, minimumNights, ROOMS, type Room, rateOf } from "./rooms.ts";
import { nightsOf, roomFor, type State, type Stay } from "./stays.ts";

export const DAYS_AHEAD = 84;
export const MAX_NIGHTS = 14;

export const Night = z.object({
  date: z.iso.date(),
  status: z.enum(["free", "booked"]).describe("The nights of your own stays count as booked"),
  rate: Money,
});
export type Night = z.infer<typeof Night>;

export const Availability = z.object({
  label: z.string(),
  rooms: z.array(
    z.object({
      room_id: z.string(),
      name: z.string(),
      sleeps: z.int(),
      minimum_nights: z.int().describe("For these dates"),
      available: z.boolean().describe("Every night is free, and there are enough of them"),
      total: Money.describe("Without extras"),
      nights: z.array(Night),
    }),
  ),
});
export type Availability = z.infer<typeof Availability>;

type Dates = Pick<Stay, "check_in" | "nights">;

export function nightIn(state: State, room: Room, date: Day): Night {
  const isBooked = stayIn(state, room, date) !== undefined || isTakenByOthers(room, date);
  return { date, status: isBooked ? "booked" : "free", rate: rateOf(room, date) };
}

export function stayIn(state: State, room: Room, date: Day): Stay | undefined {
  return state.stays.find((stay) => stay.room_id === room.id && nightsOf(stay).includes(date));
}

export function availabilityOf(state: State, dates: Dates, now: number): Availability {
  checkDates(dates, now);
  const rooms = ROOMS.map((room) => {
    const nights = nightsOf(dates).map((date) => nightIn(state, room, date));
    const minimum_nights = minimumNights(room, nightsOf(dates));
    return {
      room_id: room.id,
      name: room.name,
      sleeps: room.sleeps,
      minimum_nights,
      available: dates.nights >= minimum_nights && nights.every((night) => night.status === "free"),
      total: cents(nights.reduce((sum, night) => sum + night.rate.amount, 0)),
      nights,
    };
  });
  return { label: spanLabel(dates.check_in, dates.nights), rooms };
}

/** Refuses a stay that the house cannot take. One that is being changed does not stand in its own way. */
export function checkFits(state: State, stay: Stay, now: number): void {
  const room = roomFor(stay.room_id);
  const others = { stays: state.stays.filter(({ id }) => id !== stay.id) };
  const free = availabilityOf(others, stay, now).rooms.filter((each) => each.available && each.sleeps >= stay.guests);
  const instead = free.length
    ? `Free on those dates: ${free.map(({ name }) => name).join(", ")}.`
    : `No room for ${counted(stay.guests, "guest")} is free on those dates.`;
  if (stay.guests > room.sleeps) {
    throw new Refusal("too_many_guests", `The ${room.name} sleeps ${room.sleeps}. ${instead}`);
  }
  const minimum = minimumNights(room, nightsOf(stay));
  if (stay.nights < minimum) {
    throw new Refusal("too_few_nights", `On those dates the ${room.name} is let for at least ${minimum} nights.`);
  }
  const taken = nightsOf(stay).filter((date) => nightIn(others, room, date).status !== "free");
  if (taken.length > 0) {
    const nights = taken.map(dayAndMonth).join(", ");
    throw new Refusal("room_unavailable", `The ${room.name} is booked on ${nights}. ${instead}`, { status: 409 });
  }
}

/** The first and last nights that can be booked. */
export function bookableNights(now: number): { first: Day; last: Day } {
  return { first: addDays(dateOf(now), 1), last: addDays(dateOf(now), DAYS_AHEAD) };
}

function checkDates({ check_in, nights }: Dates, now: number): void {
  const { first, last } = bookableNights(now);
  if (check_in < first || check_in > addDays(last, 1 - nights)) {
    throw new Refusal(
      "dates_not_open",
      `We take bookings for the nights from ${dateLabel(first)} to ${dateLabel(last)}.`,
    );
  }
}
