import canonicalize from "canonicalize";
import { printable } from "./text.ts";

/** Any JSON value. */
export type Json = null | boolean | number | string | Json[] | JsonObject;

/** A JSON object. */
export interface JsonObject {
  [member: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy of an object with each member's value replaced. */
export function mapValues<Value>(
  object: Record<string, Value>,
  map: (value: Value, name: string) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));
}

export interface JsonRules {
  maxDepth: number;
  /** Validation costs by the value, so this bounds it where size alone does not. */
  maxValues?: number;
  /** Also refuse what two parsers could read differently (RFC 7493): repeated members, lone surrogates, overflow. */
  strict?: boolean;
}

/** Parses a peer's JSON. Throws a `SyntaxError` whose message completes "The body …". */
export function parseJson(text: string, rules: JsonRules): Json {
  checkStructure(text, rules);
  const value = parseOrExplain(text);
  if (rules.strict) checkValues(value);
  return value;
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** Like {@link parseJson}, but an integer from 2⁵³ on, such as a 64-bit ID, becomes a string of its digits. */
export function parseJsonExactly(text: string, rules: JsonRules): Json {
  const value = parseJson(text, rules);
  if (!/\d{16}/.test(text)) return value;
  const isUnsafe = (token: string): boolean => /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token));
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (isUnsafe(token) ? `"${token}"` : token)));
}

function parseOrExplain(text: string): Json {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new SyntaxError(/^\s*</.test(text) ? "is HTML, not JSON" : "is not valid JSON", { cause });
  }
}

/** Runs before `JSON.parse`, so that a deep document costs nothing, and because that drops repeated members. */
function checkStructure(text: string, { maxDepth, maxValues = Infinity, strict }: JsonRules): void {
  let values = 1;
  const open: (Set<Json> | undefined)[] = [];
  let nameStart = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === '"') {
      nameStart = at++;
      while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
    } else if (char === "{" || char === "[") {
      open.push(strict && char === "{" ? new Set() : undefined);
      if (open.length > maxDepth) throw new SyntaxError(`is nested deeper than ${maxDepth} levels (limit jsonDepth)`);
    } else if (char === "}" || char === "]") {
      open.pop();
    } else if (char === ",") {
      if (++values > maxValues) throw new SyntaxError(`has more than ${maxValues} values (limit jsonValues)`);
    } else if (char === ":") {
      const members = open.at(-1);
      if (!members) continue;
      // Only a name that stands directly before this colon is parsed, or one long string could be parsed for each.
      const name = parseOrExplain(text.slice(nameStart, at));
      if (members.has(name)) throw new SyntaxError(`repeats the member ${printable(JSON.stringify(name), 60)}`);
      members.add(name);
    }
  }
}

function checkValues(value: Json): void {
  if (typeof value === "number" && !Number.isFinite(value)) throw new SyntaxError("has a number that is too large");
  if (typeof value === "string" && !value.isWellFormed()) throw new SyntaxError("has a lone surrogate in a string");
  if (Array.isArray(value)) value.forEach(checkValues);
  else if (isObject(value)) Object.entries(value).forEach(checkValues);
}

/** RFC 8785: values that are equal as JSON give the same text. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? "null";
}

/** What the value is after a trip through JSON: dates become strings, and `undefined` members go. */
export function toJson(value: unknown): Json {
  return JSON.parse(JSON.stringify(value) ?? "null");
}

/** The path of the first place where two values differ, such as `total.amount`. */
export function firstDifference(a: Json | undefined, b: Json | undefined, path: string): string | undefined {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || Array.isArray(a) !== Array.isArray(b)) {
    return a === b ? undefined : path;
  }
  const [left, right] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
  for (const key of new Set([...left.keys(), ...right.keys()])) {
    const found = firstDifference(left.get(key), right.get(key), `${path}.${key}`);
    if (found) return found;
  }
  return undefined;
}
