import { counted } from "../../protocol/text.ts";
import type { Read } from "../planner.ts";
import { bullets } from "../store/bullets.ts";
import { addDays, nextWeekday } from "../store/dates.ts";
import { formatMoney } from "../store/money.ts";
import type { Availability } from "./availability.ts";
import type { Day } from "./dates.ts";
import type { Extra } from "./extras.ts";
import type { Room } from "./rooms.ts";
import type { StayView } from "./stays.ts";
import { takeCheckIn, takeCount, takeDay, takeWeekday, type Words } from "./wishes.ts";

export const readStays = async (read: Read) => ((await read("my_stays")) as { stays: StayView[] }).stays;
export const readRooms = async (read: Read) => ((await read("rooms")) as { rooms: Room[] }).rooms;
export const readExtras = async (read: Read) => ((await read("extras")) as { extras: Extra[] }).extras;

/** Answers a plain question, if it is one of those that the house's tools can answer. */
export async function answer(words: Words, read: Read, today: Day): Promise<string | undefined> {
  const asks = (pattern: RegExp) => pattern.test(words.rest);
  const isAboutExtras = asks(/\b(breakfast|extras?|sauna|rowing|late check ?out)\b/);
  if (!isAboutExtras && asks(/\b(free|available|availability|vacanc\w+)\b/))
    return describeFreeRooms(words, read, today);
  if (asks(/\b(my|our) (\w+ )?(stays?|bookings?|reservations?|room)\b|\b(i|we) (staying|check|arrive)\b/)) {
    const stays = (await readStays(read)).filter(({ status }) => status !== "past");
    return stays.map(describeStay).join("\n\n") || "You have no stay coming up.";
  }
  if (isAboutExtras) {
    const extras = await readExtras(read);
    const lines = extras.map(({ name, price, per }) => `${name}: ${formatMoney(price)} per ${per}`);
    return bullets("You can add these to a stay:", lines);
  }
  if (asks(/\b(rooms?|rates?|prices?|cost|much)\b/))
    return bullets("Our rooms:", (await readRooms(read)).map(describeRoom));
  return undefined;
}

async function describeFreeRooms(words: Words, read: Read, today: Day): Promise<string> {
  const isAboutStay = /\bweek(end)? (after(?! next)|before|later|earlier)|\bfollowing\b/.test(words.rest);
  const [stay] = isAboutStay ? await readStays(read) : [];
  const day = stay ? takeCheckIn(words, stay, today) : takeDay(words, today);
  const tomorrow = addDays(today, 1);
  const check_in = day ?? takeWeekday(words, tomorrow) ?? nextWeekday(tomorrow, "Friday");
  const nights = takeCount(words, "nights?", 0) ?? 2;
  const { label, rooms } = (await read("availability", { check_in, nights })) as Availability;
  const free = rooms.filter(({ available }) => available);
  const lines = free.map(({ name, sleeps, total }) => `${name}, sleeps ${sleeps}: ${formatMoney(total)}`);
  return free.length ? bullets(`Free from ${label}:`, lines) : `No room can be booked from ${label}.`;
}

export function describeStay({ id, room, label, guests, extras, total }: StayView): string {
  const added = extras.length ? `with ${extras.join(", ").replaceAll("-", " ")}` : "with no extras";
  return `Stay ${id} is in the ${room} from ${label}, for ${counted(guests, "guest")}, ${added}. It comes to ${formatMoney(total)}.`;
}

function describeRoom({ name, sleeps, weeknight_rate, weekend_rate }: Room): string {
  return `${name}, sleeps ${sleeps}: ${formatMoney(weeknight_rate)} a night, or ${formatMoney(weekend_rate)} on Friday and Saturday`;
}
