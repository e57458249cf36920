import { addDays, type Customer, dateOf, nextWeekday } from "../store/index.ts";
import { stayId } from "./changes.ts";
import { isTakenByOthers } from "./rooms.ts";
import { nightsOf, roomFor, type State, type Stay } from "./stays.ts";

export const GUESTS = [
  { id: "marit", name: "Marit Adeyemi", email: "marit@stays.example", password: "lake-side" },
  { id: "caspar", name: "Caspar Villanueva", email: "caspar@stays.example", password: "top-bunk" },
] as const satisfies Customer[];

/** The first guest has a weekend that is far enough off to be changed for days, and one stay behind her. */
export function seed(now: number): State {
  const friday = nextWeekday(addDays(dateOf(now), 5), "Friday");
  const stays = [
    { customer: "marit", room_id: "comet-attic", check_in: addDays(friday, -60), nights: 2, guests: 1, extras: [] },
    { customer: "marit", room_id: "boat-loft", check_in: friday, nights: 2, guests: 2, extras: [] },
    { customer: "caspar", room_id: "pine-cabin", check_in: friday, nights: 3, guests: 4, extras: ["breakfast"] },
  ];
  return { stays: stays.map((stay, index) => inFirstFreeWeek({ ...stay, id: stayId(index) })) };
}

function inFirstFreeWeek(stay: Stay): Stay {
  const isTaken = nightsOf(stay).some((night) => isTakenByOthers(roomFor(stay.room_id), night));
  return isTaken ? inFirstFreeWeek({ ...stay, check_in: addDays(stay.check_in, 7) }) : stay;
}
