/* Reads the words of a request. What they mean for the customer's deliveries is for planner.ts. */

import { WEEKDAYS } from "../store/dates.ts";

const MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december";
const WHEN = `(?:(?:${WEEKDAYS.join("|").toLowerCase()})(?: \\d{1,2} (?:${MONTHS}))?|\\d{1,2} (?:${MONTHS})|tomorrow|today|\\d{4}-\\d\\d-\\d\\d)`;
const TO_DAY = new RegExp(`\\b(?:to|until|till) (${WHEN})\\b(?!'s| (?:\\d|bouquet|delivery|flowers|order|plant))`);
const DELIVER_ON = new RegExp(`(?<=\\b(?:deliver|send|bring)\\b.*)\\bon (${WHEN})\\b`);
const OF_DAY = new RegExp(`\\b(${WHEN})(?:'?s)?\\b`);
const NO_CARD =
  /\b(?:(?:remove|drop|skip|cancel|without|no|take (?:off|out|away)) (?:the |a |its |my )?(?:card|note|message)|take the card (?:off|out))\b/;
/** Without one of these, "send roses on Friday" may well mean a further delivery. */
const ALTERS = /\b(?:change|swap|switch|replace|make|instead|use|move)\b/;
const CARD = /\b(?:card|note|message)\b/;
/** A single quote opens only after a space and closes only at a word's end, so that "Friday's" is left alone. */
const QUOTED = /["“](.*)["”]|(?<=^|[\s:])['‘](.*)['’](?!\p{L})/su;
const SAYING =
  /\b(?:saying|that says|that reads|to say)[:,]?\s+(?!.*\b(?:and|then) (?:move|change|swap|switch|make|send|deliver|add|cancel)\b)(.+)$/is;
/** Words that add nothing to a request. Any other that is left over might, so then the planner does not guess. */
const FILLER = new Set(
  `a add also an and arrangement attach be bouquet bring can change could deliver delivery flowers for from gift have hi
  i i'd include instead into it its like make me move my of on one order plant please postpone put read reads replace
  reschedule say saying says send shift swap switch thank thanks that the then this to too use want with words would
  write you`.split(/\s+/),
);

export interface Named {
  id: string;
  name: string;
  variety: string;
}

export interface Request {
  /** The day and the product by which it names a delivery. */
  ofDay?: string;
  ofProduct?: string;
  ofKind?: string;
  toDay?: string;
  toProduct?: string;
  card?: { message?: string };
  removesCard: boolean;
  cancels: boolean;
  /** Words that it could not place. */
  unknown: string[];
}

/** Takes the card's words out first, so that nothing in them is read as part of the request. */
export function split(sentence: string): { text: string; message?: string } {
  const found = QUOTED.exec(sentence) ?? SAYING.exec(sentence);
  const rest = found ? sentence.replace(found[0], " ") : sentence;
  const text = rest.toLowerCase().replace(/[’‘]/g, "'").replace(/\s+/g, " ").trim();
  return { text, message: found?.[1] ?? found?.[2] };
}

/** Matches a product's name, or its variety in the singular or the plural. */
export function patternOf({ name, variety }: Named): RegExp {
  const stem = variety.replace(/(ies|s)$/, "");
  const words = [name, stem].map((word) => word.toLowerCase().replace(/[^a-z ]/g, "."));
  return new RegExp(`\\b(?:${words[0]}|${words[1]}(?:y|ies|s)?)\\b`, "g");
}

export function readRequest(sentence: string, products: readonly Named[]): Request {
  const isProduct = (words: string): boolean =>
    products.some((one) => !words.toLowerCase().replace(patternOf(one), ""));
  const { text, message } = split(
    sentence.replace(/["“]([\w ]+)["”]/g, (all, words) => (isProduct(words) ? words : all)),
  );
  const alters = ALTERS.test(text);
  let rest = text;
  const take = (pattern: RegExp): string | undefined => {
    const found = pattern.exec(rest);
    if (found) rest = rest.replace(found[0], " ");
    return found ? (found[1] ?? found[0]) : undefined;
  };
  const removesCard = take(NO_CARD) !== undefined;
  const cancels = !alters && take(/\bcancel\b/) !== undefined;
  const toDay = take(TO_DAY) ?? take(DELIVER_ON);
  const ofDay = take(OF_DAY);
  const hasCard = take(CARD) !== undefined;

  const roles = { of: new Set<string>(), to: new Set<string>() };
  const unplaced: string[] = [];
  const context = rest;
  for (const product of products) {
    for (const found of context.matchAll(patternOf(product))) {
      const role = roleAfter(context.slice(0, found.index));
      const isClear = role === "of" || (role === "to" && alters);
      if (isClear && (roles[role].size === 0 || roles[role].has(product.id))) roles[role].add(product.id);
      else unplaced.push(found[0]);
    }
    rest = rest.replace(patternOf(product), " ");
  }
  const leftOver = (rest.match(/[\p{L}\p{N}][\p{L}\p{N}']*/gu) ?? []).filter((word) => !FILLER.has(word));
  return {
    ofDay,
    ofProduct: [...roles.of][0],
    ofKind: /\b(bouquet|plant)\b/.exec(text)?.[1],
    toDay,
    toProduct: [...roles.to][0],
    card: hasCard ? { message } : undefined,
    removesCard,
    cancels,
    unknown: [...unplaced, ...leftOver, ...(message !== undefined && !hasCard ? [message] : [])],
  };
}

/** Whether a product is the one that is there or the one that is wanted. "Add roses" is neither: a delivery holds one. */
function roleAfter(before: string): "of" | "to" | undefined {
  const words = before
    .replace(/\b(the|a|an|my|some|bouquet of)\b/g, " ")
    .replace(/\s+/g, " ")
    .trim();
  if (/\b(add|include)$/.test(words)) return undefined;
  // In "add a card to the tulips", the tulips are there already.
  if (/\b(add|attach|put|write|include) (to|on|with|for)$/.test(words)) return "of";
  return /\b(to|for|with|into|send|use|want|like|have|make( it| bouquet| delivery)?)$/.test(words) ? "to" : "of";
}
