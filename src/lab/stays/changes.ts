import { Refusal } from "papaver/company";
import { z } from "zod";
import { Id } from "../store/ids.ts";
import type { Quote } from "../store/index.ts";
import { checkFits, MAX_NIGHTS } from "./availability.ts";
import { EXTRAS } from "./extras.ts";
import { cutoffLabel, isChangeable, type State, type Stay, type StayView, staysOf, viewOf } from "./stays.ts";
import { summarize, termsOf } from "./terms.ts";

const MAX_UPCOMING = 4;
const FIRST_NUMBER = 2041;

const ExtraIds = z.array(Id).max(10);
export const CheckIn = z.iso.date().describe("The day of arrival, such as 2030-03-08");
export const Nights = z.int().min(1).max(MAX_NIGHTS);
const Guests = z.int().min(1).max(20);

export const Booking = z.object({
  room_id: Id.describe("From rooms"),
  check_in: CheckIn,
  nights: Nights,
  guests: Guests,
  extras: ExtraIds.optional().describe("IDs from extras"),
});

export const Change = z.object({
  stay_id: Id.describe("From my_stays"),
  check_in: CheckIn.optional(),
  nights: Nights.optional().describe("Without it, a stay that moves keeps its length"),
  room_id: Id.optional().describe("The room to move to, from rooms"),
  guests: Guests.optional(),
  add_extras: ExtraIds.optional().describe("IDs from extras"),
  remove_extras: ExtraIds.optional(),
});

export function stayId(index: number): string {
  return `QM-${FIRST_NUMBER + index}`;
}

export function quoteBooking(
  state: State,
  customer: string,
  input: z.infer<typeof Booking>,
  now: number,
): Quote<State, StayView> {
  if (staysOf(state, customer, now).filter(({ status }) => status === "upcoming").length >= MAX_UPCOMING) {
    throw new Refusal("too_many_stays", `A guest may hold ${MAX_UPCOMING} upcoming stays. Move one of them instead.`);
  }
  const stay = { ...input, id: stayId(state.stays.length), customer, extras: adjustExtras([], input.extras) };
  return quote(state, undefined, stay, now);
}

export function quoteChange(
  state: State,
  customer: string,
  input: z.infer<typeof Change>,
  now: number,
): Quote<State, StayView> {
  const before = state.stays.find((stay) => stay.id === input.stay_id && stay.customer === customer);
  if (!before) throw new Refusal("stay_not_found", "You have no stay with that ID.", { status: 404 });
  if (!isChangeable(before, now)) {
    throw new Refusal("past_cutoff", `This stay could be changed only until ${cutoffLabel(before)}.`, { status: 409 });
  }
  const after = {
    ...before,
    room_id: input.room_id ?? before.room_id,
    check_in: input.check_in ?? before.check_in,
    nights: input.nights ?? before.nights,
    guests: input.guests ?? before.guests,
    extras: adjustExtras(before.extras, input.add_extras, input.remove_extras),
  };
  if (JSON.stringify(after) === JSON.stringify(before)) {
    throw new Refusal("nothing_to_change", "That would leave the stay as it is.");
  }
  return quote(state, before, after, now);
}

function quote(state: State, before: Stay | undefined, after: Stay, now: number): Quote<State, StayView> {
  checkFits(state, after, now);
  const terms = termsOf(before, after, now);
  const stays = before ? state.stays.map((stay) => (stay === before ? after : stay)) : [...state.stays, after];
  return { summary: summarize(terms), terms, next: { stays }, result: viewOf(after, now) };
}

function adjustExtras(held: string[], add: string[] = [], remove: string[] = []): string[] {
  const offered = EXTRAS.map(({ id }) => id);
  const unknown = [...add, ...remove].find((id) => !offered.includes(id));
  if (unknown) throw new Refusal("unknown_extra", `We offer no "${unknown}". See extras.`);
  const both = add.find((id) => remove.includes(id));
  if (both) throw new Refusal("conflicting_extras", `"${both}" is both added and removed.`);
  return offered.filter((id) => (held.includes(id) || add.includes(id)) && !remove.includes(id));
}
