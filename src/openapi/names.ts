import type { Json } from "../protocol/json.ts";

export const MAX_NAME_LENGTH = 64;

/** A scalar as text, and anything else as none. `String` would throw on an object with a member called `toString`. */
export function textOf(value: Json | undefined): string {
  return value === undefined || typeof value === "object" ? "" : String(value);
}

/** A keyword such as `query` or `string`, which people also write as `Query` or `String`. */
export function keywordOf(value: Json | undefined): string {
  return textOf(value).slice(0, MAX_NAME_LENGTH).normalize("NFKC").trim().toLowerCase();
}

/** A name that every model provider takes for a tool. It may be empty. */
export function plainName(text: string): string {
  if (/^[\w-]{1,64}$/.test(text)) return text;
  return text
    .slice(0, 4 * MAX_NAME_LENGTH)
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .split(/[^\w-]+/)
    .filter(Boolean)
    .join("_")
    .slice(0, MAX_NAME_LENGTH);
}

/** The next number to try for each name, so that many clashes do not cost a search each. */
const counters = new WeakMap<Set<string>, Map<string, number>>();

/** A plain name that is not in `taken`, to which it is added. */
export function uniqueName(text: string, taken: Set<string>): string {
  const base = plainName(text) || "unnamed";
  const next = counters.get(taken) ?? new Map<string, number>();
  counters.set(taken, next);
  let name = base;
  while (taken.has(name)) {
    const number = next.get(base) ?? 2;
    next.set(base, number + 1);
    name = `${base.slice(0, MAX_NAME_LENGTH - 1 - String(number).length)}_${number}`;
  }
  taken.add(name);
  return name;
}
