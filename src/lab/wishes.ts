/* Reads a sentence about an order, for the playground's Personal Agent and the noodle bar's Company Agent alike. */

type Dish = { id: string; name: string };
type Slot = { id: string; day: string; meal: string; starts_at: string };
type Portion = { item_id: string; quantity: number };

/** What a sentence asks for. It is read before sign-in, so it cannot yet name an order. */
type Wish<Offered extends Slot = Slot> =
  { kind: "show_order" } | { kind: "change"; slots: Offered[] | null; add: Portion[]; remove: Portion[] };

/** A wish, or what to say in its place. `isLost` is set if nothing in the sentence was understood. */
export type Reading<Offered extends Slot> = Wish<Offered> | { kind: "reply"; text: string; isLost?: true };

const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const MEALS = { lunch: /\b(lunch(time)?|noon|midday)\b/, dinner: /\b(dinner(time)?|evening|night|supper)\b/ };
const NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ADD = /\b(add|include|throw in|put in|another|extra|more|want|like|get)\b/;
const REMOVE = /\b(remove|drop|skip|without|no|take (off|out|away)|cancel|fewer|less)\b/;
const NEGATION = /\b(not|never|don't|dont|instead|swap|replace)\b/;
const EXAMPLE = 'Try "Move my delivery to Saturday and add a side of gyoza", or "Show my order".';

/** Matches words against the store's own menu and slots. No model is involved. */
export function readWish<Offered extends Slot>(
  sentence: string,
  menu: readonly Dish[],
  slots: Offered[],
  now: number,
): Reading<Offered> {
  const text = sentence.toLowerCase().replaceAll("’", "'");
  const reply = (words: string): Reading<Offered> => ({ kind: "reply", text: words });
  const offer = `The menu has ${list(menu.map((dish) => dish.name))}.`;
  if (NEGATION.test(text)) return reply(`I am only a script, and could get that backwards. ${EXAMPLE}`);

  const { add, remove, unknown } = readPortions(text, menu);
  if (unknown) return reply(`I found no dish in "${unknown}". ${offer}`);
  const wanted = readSlots(text, slots, now);
  if (wanted?.length === 0) {
    return reply(`The store has no slot then. It delivers on ${list([...new Set(slots.map((slot) => slot.day))])}.`);
  }
  if (wanted || add.length > 0 || remove.length > 0) return { kind: "change", slots: wanted, add, remove };
  if (/\bmenu\b/.test(text)) return reply(offer);
  if (/\b(show|see|what|what's|when|check|read)\b.{0,200}\b(orders?|delivery)\b/.test(text))
    return { kind: "show_order" };
  const help = `I am a script, not a model: I can move your delivery, and add or remove dishes. ${EXAMPLE}`;
  return { kind: "reply", text: help, isLost: true };
}

/** Of the slots that fit the wish, the one that changes the least: the same slot, date or meal, and else the first. */
export function chooseSlot<Offered extends Slot>(slots: Offered[], current: Slot): Offered | undefined {
  return (
    slots.find((slot) => slot.id === current.id) ??
    slots.find((slot) => dateOf(slot) === dateOf(current)) ??
    slots.find((slot) => slot.meal === current.meal) ??
    slots[0]
  );
}

/** Gives null if the sentence names no time. */
function readSlots<Offered extends Slot>(sentence: string, slots: Offered[], now: number): Offered[] | null {
  const text = sentence.replace(/\bfrom \w+( \w+)? to\b/, "to");
  const day = text.match(new RegExp(`\\b(${DAYS.join("|")})\\b(?!'s)`, "g"))?.at(-1);
  const meal = Object.entries(MEALS).find(([, words]) => words.test(text))?.[0];
  const daysOff = /\btomorrow\b/.test(text) ? 1 : /\b(today|tonight)\b/.test(text) ? 0 : undefined;
  if (!day && !meal && daysOff === undefined) return null;
  const date = daysOff === undefined ? undefined : new Date(now + daysOff * 86_400_000).toISOString().slice(0, 10);
  const fitsDay = (slot: Slot): boolean => (day ? slot.day.toLowerCase() === day : !date || dateOf(slot) === date);
  return slots.filter((slot) => fitsDay(slot) && (!meal || slot.meal === meal));
}

/** A verb carries over to later clauses, as in "remove the ramen and the cucumber". */
function readPortions(text: string, menu: readonly Dish[]): { add: Portion[]; remove: Portion[]; unknown?: string } {
  const portions = { add: [] as Portion[], remove: [] as Portion[] };
  let verb: "add" | "remove" | undefined;
  for (const clause of text.split(/[,;.]|\b(?:and|but|then|plus)\b/)) {
    verb = REMOVE.test(clause) ? "remove" : ADD.test(clause) ? "add" : verb;
    const found = portionsIn(clause, menu);
    if (found.length === 0 && /\b(add|remove)\b/.test(clause)) return { ...portions, unknown: clause.trim() };
    if (verb) portions[verb].push(...found);
  }
  return portions;
}

/** Any longer word of a dish's name will do: "ramen", "matcha", "ice cream". */
function portionsIn(clause: string, menu: readonly Dish[]): Portion[] {
  const words: string[] = clause.match(/[a-z]+|\d{1,6}/g) ?? [];
  return menu.flatMap(({ id, name }) => {
    const names: string[] = name.toLowerCase().match(/[a-z]{4,}/g) ?? [];
    const place = words.findIndex((word) => names.includes(word) || names.includes(word.replace(/s$/, "")));
    return place < 0 ? [] : { item_id: id, quantity: lastNumberIn(words.slice(0, place)) ?? 1 };
  });
}

function lastNumberIn(words: string[]): number | undefined {
  return words.map((word) => Number(word) || NUMBERS.indexOf(word)).findLast((number) => number >= 0);
}

function dateOf(slot: Slot): string {
  return slot.starts_at.slice(0, 10);
}

function list(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}
