import type { ScopeDefinition } from "papaver/company";
import { z } from "zod";
import { toolsFor } from "../store/index.ts";
import { Availability, availabilityOf, DAYS_AHEAD } from "./availability.ts";
import { Booking, Change, CheckIn, Nights, quoteBooking, quoteChange } from "./changes.ts";
import { EXTRAS, Extra } from "./extras.ts";
import { ROOMS, Room } from "./rooms.ts";
import { type State, StayView, staysOf } from "./stays.ts";

export const SCOPES: Record<string, ScopeDefinition> = {
  "stays:read": {
    description: "See your stays and what they cost",
    changes: "none",
    personalData: true,
    signInTypes: ["direct", "device", "mediated"],
  },
  "stays:write": {
    description: "Book a stay, or change its dates, room, guests or extras, on terms that you approve",
    // A booking cannot be cancelled here, and a stay that is moved inside its cut-off cannot be moved back.
    changes: "irreversible",
    personalData: true,
  },
};

const { read, change } = toolsFor<State>();

/** All that an Agent can do at the guesthouse. */
export const ACTIONS = [
  read({
    name: "rooms",
    description: "List the rooms, with how many they sleep and their weeknight and weekend rates.",
    http: "GET /rooms",
    output: z.object({ rooms: z.array(Room) }),
    run: () => ({ rooms: [...ROOMS] }),
  }),
  read({
    name: "extras",
    description: "List what can be added to a stay, such as breakfast, and how each is charged.",
    http: "GET /extras",
    output: z.object({ extras: z.array(Extra) }),
    run: () => ({ extras: [...EXTRAS] }),
  }),
  read({
    name: "availability",
    description: `Show which rooms are free for some nights in the next ${DAYS_AHEAD} days, and the rate of each night.`,
    http: "GET /availability",
    input: z.object({ check_in: CheckIn, nights: Nights }),
    output: Availability,
    run: (state, _guest, dates, now) => availabilityOf(state, dates, now),
  }),
  read({
    name: "my_stays",
    description: "List the guest's stays, with their charges. Those that can still be changed come first.",
    http: "GET /stays",
    scopes: ["stays:read"],
    output: z.object({ stays: z.array(StayView) }),
    run: (state, guest, _input, now) => ({ stays: staysOf(state, guest.id, now) }),
  }),
  change({
    name: "change_stay",
    description: "Move a stay, or change its length, room, guests or extras. The guest approves the price first.",
    http: "PATCH /stays/{stay_id}",
    scopes: ["stays:write"],
    input: Change,
    output: StayView,
    quote: (state, guest, input, now) => quoteChange(state, guest.id, input, now),
  }),
  change({
    name: "book_stay",
    description: "Book a further stay. The guest approves the price first. It can be changed, but not cancelled.",
    http: "POST /stays",
    scopes: ["stays:write"],
    input: Booking,
    output: StayView,
    quote: (state, guest, input, now) => quoteBooking(state, guest.id, input, now),
  }),
];
