import type { JsonObject } from "../../protocol/json.ts";
import type { Plan, Planner, Read } from "../planner.ts";
import { say } from "../planner.ts";
import { dateOf } from "../store/dates.ts";
import type { Day } from "./dates.ts";
import { answer, describeStay, readExtras, readRooms, readStays } from "./questions.ts";
import type { StayView } from "./stays.ts";
import { takeCheckIn, takeCount, takeExtras, takeRoom, Words } from "./wishes.ts";

const SAMPLE = "Move my stay to the weekend after and add breakfast.";
const HELP = `I can move a stay, change its room, nights or guests, and add or remove extras. I can also tell you about our rooms, what is free and your stays. Try: “${SAMPLE}”`;
const MAX_LENGTH = 400;

const OURS = /\b(stay|stays|staying|guesthouse|quillmere|hotel|rooms?|nights|sauna|rowing|loft|attic|cabin|check in)\b/;
const PERHAPS = /\b(breakfast|weekend|booking|reservation|night|guests?|late check ?out)\b/;
const OTHERS = /\b(delivery|order|bouquet|basket)\b/;
const QUESTION =
  /^(?:(?:hi|hello|please|and) )*(what|whats|when|whens|where|which|how|is|are|am|do|does|show|list|tell)\b/;
const REQUEST =
  /\b(move|change|switch|swap|replace|shift|push|reschedule|postpone|extend|shorten|make|add|include|book|remove|drop|cancel|skip|take|like|want|have|arrive|(more|extra|another) night|longer)\b/;
/** Without one of these, a date says when something else is wanted: "add the sauna tomorrow". */
const MOVE = /\b(move|change|switch|shift|push|reschedule|postpone|make|arrive|instead)\b/;
/** An extra was taken out just before these words: "breakfast on Saturday", "breakfast for one guest". */
const PART_OF_STAY = /\| (for|on) (?!us\b|me\b|my\b|our\b)/;
/** Words that change nothing about a request. Any other that is left over means that part of it was not understood. */
const FILLER = new Set(
  `a add also an and arrive at book booking can change could for get guesthouse have hello hi house i id in include instead
  into it like make me move my of on our please plus push quillmere reschedule reservation room shift so stay swap switch
  thank thanks the then to too us want we wed well as will with would you`.split(/\s+/),
);

export const planner: Planner = {
  samples: [SAMPLE, "Add a night to my stay.", "Which rooms are free next weekend?", "When is my stay?"],

  rate(sentence) {
    const { rest } = new Words(sentence);
    if (OTHERS.test(rest)) return 0;
    return OURS.test(rest) ? 2 : PERHAPS.test(rest) ? 1 : 0;
  },

  async plan(sentence, read, now) {
    if (sentence.length > MAX_LENGTH) return say(HELP);
    const words = new Words(sentence);
    const isQuestion = QUESTION.test(words.rest) || !REQUEST.test(words.rest);
    if (isQuestion) return say((await answer(words, read, dateOf(now))) ?? HELP);
    if (/\bcancel (my|our|the) (stay|booking|reservation)\b/.test(words.rest)) {
      return say("A stay cannot be cancelled here, but I can move it to other dates or shorten it.");
    }
    if (/\bbook (a|another|the) (\w+ )?(room|stay|loft|attic|cabin|night)\b/.test(words.rest)) {
      return say(`I only change stays that you have. A new one can be booked on the website. ${HELP}`);
    }
    return planChange(words, read, dateOf(now));
  },
};

async function planChange(words: Words, read: Read, today: Day): Promise<Plan> {
  const changeable = (await readStays(read)).filter((stay) => stay.changeable);
  const [number] = words.take("qm ?(\\d+)") ?? [];
  const [stay, ...others] = number ? changeable.filter(({ id }) => id.endsWith(`-${number}`)) : changeable;
  if (!stay) return say("I found no such stay that can still be changed. Changes close two days before arrival.");
  if (others.length > 0) {
    return say(`Which stay do you mean? Ask again with its number.\n\n${changeable.map(describeStay).join("\n\n")}`);
  }
  const mayMove = MOVE.test(words.rest);
  const { add, remove } = takeExtras(words, await readExtras(read));
  if (add.length + remove.length > 0 && PART_OF_STAY.test(words.rest)) {
    return say("An extra is for the whole stay and all its guests, so I can only add or remove it altogether.");
  }
  const wished = {
    check_in: mayMove ? takeCheckIn(words, stay, today) : undefined,
    nights: takeCount(words, "nights?", stay.nights),
    guests: takeCount(words, "(?:guests?|people|persons?|adults?)", stay.guests),
    room_id: takeRoom(words, await readRooms(read))?.id,
  };
  const isUnderstood = words.rest.split(/[ |]+/).every((word) => !word || FILLER.has(word));
  const isEmpty = add.length + remove.length === 0 && Object.values(wished).every((value) => value === undefined);
  if (!isUnderstood || isEmpty) return say(`I did not follow all of that, so I have changed nothing. ${HELP}`);
  if (wished.nights !== undefined && wished.nights < 1) return say("A stay must keep at least one night.");
  if (wished.guests !== undefined && wished.guests < 1) return say("A stay must keep at least one guest.");

  const input = differences(stay, wished, add, remove);
  if (Object.keys(input).length === 0) return say(`There is nothing to change. ${describeStay(stay)}`);
  return { kind: "change", tool: "change_stay", input: { stay_id: stay.id, ...input } };
}

type Wished = { [Key in "check_in" | "nights" | "guests" | "room_id"]: StayView[Key] | undefined };

/** Leaves out what the stay has already. */
function differences(stay: StayView, wished: Wished, add: string[], remove: string[]): JsonObject {
  const input: JsonObject = {};
  for (const key of ["check_in", "nights", "guests", "room_id"] as const) {
    const value = wished[key];
    if (value !== undefined && value !== stay[key]) input[key] = value;
  }
  const add_extras = add.filter((id) => !stay.extras.includes(id));
  const remove_extras = remove.filter((id) => stay.extras.includes(id));
  return { ...input, ...(add_extras.length > 0 && { add_extras }), ...(remove_extras.length > 0 && { remove_extras }) };
}
