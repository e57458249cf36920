import { z } from "zod";
import { addDays, datesFrom, nextWeekday, WEEKDAYS } from "../store/dates.ts";
import { type Day, dayAndMonth, mondayOf } from "./dates.ts";
import type { StayView } from "./stays.ts";

const NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const COUNT = `(\\d{1,2}|an?|another|${NUMBERS.join("|")})`;
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*(?:uary|ber)|ch|il|e|y|ust|t)?";
const WEEKDAY = `(${WEEKDAYS.join("|").toLowerCase()})`;

/** A sentence that is read by taking phrases out of it, so that whatever was not understood is left over. */
export class Words {
  rest: string;

  constructor(sentence: string) {
    this.rest = sentence
      .toLowerCase()
      .replace(/['’]/g, "")
      .replace(/(?<!\d)-|-(?!\d)|[^\p{L}\p{N}-]/gu, " ")
      .replace(/ +/g, " ")
      .trim();
  }

  /** Removes the first match, and gives its groups. */
  take(pattern: string): (string | undefined)[] | undefined {
    const match = new RegExp(`\\b(?:${pattern})\\b`).exec(this.rest);
    if (!match) return undefined;
    this.rest = `${this.rest.slice(0, match.index)}|${this.rest.slice(match.index + match[0].length)}`;
    return match.slice(1);
  }
}

function countOf(word = "one"): number {
  return /\d/.test(word) ? Number(word) : Math.max(NUMBERS.indexOf(word), 0) + 1;
}

/** A day that is named without regard to any stay: a date, "tomorrow", "this weekend" or "next weekend". */
export function takeDay(words: Words, today: Day): Day | undefined {
  const [iso] = words.take("(\\d{4}-\\d\\d-\\d\\d)") ?? [];
  if (iso) {
    if (z.iso.date().safeParse(iso).success) return iso;
    words.rest += ` ${iso}`;
    return undefined;
  }
  const dated =
    words.take(`(?:${WEEKDAY} )?(?:the )?(\\d{1,2})(?:st|nd|rd|th)? (?:of )?${MONTH}`)?.slice(1) ??
    words.take(`(?:${WEEKDAY} )?${MONTH} (\\d{1,2})(?:st|nd|rd|th)?`)?.slice(1).reverse();
  if (dated) {
    const label = `${Number(dated[0])} ${dated[1]}`;
    const day = datesFrom(today, 366).find((each) => dayAndMonth(each).toLowerCase().startsWith(label));
    if (!day) words.rest += ` ${label}`;
    return day;
  }
  if (words.take("tomorrow")) return addDays(today, 1);
  const thisFriday = nextWeekday(mondayOf(today), "Friday");
  if (words.take("(?:the )?weekend after next")) return addDays(thisFriday, 14);
  if (words.take("next weekend")) return addDays(thisFriday, 7);
  if (words.take("this weekend")) return today < thisFriday ? thisFriday : addDays(thisFriday, 1);
  return undefined;
}

/** The day on which a stay should now begin. */
export function takeCheckIn(words: Words, stay: StayView, today: Day): Day | undefined {
  if (words.take("weekend after(?! next)(?: that)?|(?:following|the next) weekend|weekend later")) {
    return nextWeekday(stay.check_out, "Friday");
  }
  if (words.take("weekend (?:before|earlier)|previous weekend"))
    return nextWeekday(addDays(stay.check_in, -8), "Friday");
  if (words.take("the week after|following week")) return addDays(stay.check_in, 7);
  if (words.take("the week before|previous week")) return addDays(stay.check_in, -7);
  const shift =
    words.take(`${COUNT} (day|week)s? (later|earlier|sooner)`) ??
    words.take(`(?:back|postpone(?: my stay| it)?)(?: by)? ${COUNT} (day|week)s?`);
  if (shift) {
    const [count, unit, way = "later"] = shift;
    return addDays(stay.check_in, countOf(count) * (unit === "week" ? 7 : 1) * (way === "later" ? 1 : -1));
  }
  // A weekday means the one that is nearest to the day of arrival.
  return takeDay(words, today) ?? takeWeekday(words, addDays(stay.check_in, -3));
}

/** The first day, on or after `from`, of the weekday that is named. */
export function takeWeekday(words: Words, from: Day): Day | undefined {
  const [weekday] = words.take(WEEKDAY) ?? [];
  const named = WEEKDAYS.find((name) => name.toLowerCase() === weekday);
  return named && nextWeekday(from, named);
}

/** How many nights or guests there should be, given how many there are. */
export function takeCount(words: Words, noun: string, current: number): number | undefined {
  const fewer =
    words.take(`(?:remove|drop|shorten(?: my stay| it)? by) ${COUNT} ${noun}`) ??
    words.take(`${COUNT} (?:${noun} (?:less|fewer|shorter)|(?:less|fewer) ${noun})`);
  if (fewer) return current - countOf(fewer[0]);
  const more =
    words.take(`${COUNT} (?:(?:more|extra) ${noun}|${noun} (?:more|longer))`) ??
    words.take(`(?:add|extend(?: my stay| it)? by) ${COUNT} ${noun}`) ??
    words.take(`(another) ${noun}`);
  if (more) return current + countOf(more[0]);
  const exactly = words.take(`${COUNT} ${noun}`);
  return exactly && countOf(exactly[0]);
}

type Named = { id: string; name: string };

export function takeRoom<Room extends Named>(words: Words, rooms: Room[]): Room | undefined {
  return rooms.find(({ name }) => {
    const whole = new Words(name).rest;
    const telling = whole.split(" ").filter((word) => !["room", "boat"].includes(word));
    return words.take([whole, ...telling].join("|"));
  });
}

/** An extra is added, unless the nearest verb before it takes away: "drop the sauna and breakfast". */
export function takeExtras(words: Words, extras: Named[]): { add: string[]; remove: string[] } {
  const names = extras.map(({ id, name }) => ({ id, name: new Words(name).rest }));
  const anyExtra = `(?:the |my |a )?(?:${names.map(({ name }) => name.replaceAll(" ", " ?")).join("|")})s?`;
  const namedIn = (text = "") =>
    names.filter(({ name }) => text.replaceAll(" ", "").includes(name.replaceAll(" ", "")));
  const takeAll = (pattern: string): string[] => {
    const found = words.take(pattern);
    return found ? [...namedIn(found[0]).map(({ id }) => id), ...takeAll(pattern)] : [];
  };
  const remove = [
    ...takeAll(
      `(?:remove|drop|cancel|skip|without|no|take off|instead of) (${anyExtra}(?: (?:and |or )?${anyExtra})*)`,
    ),
    ...takeAll(`(?:swap|replace|change|switch) (${anyExtra}) (?:for|with|to)(?= ${anyExtra})`),
  ];
  return { add: takeAll(`(${anyExtra})`), remove };
}
