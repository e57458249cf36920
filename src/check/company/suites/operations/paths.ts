import { isObject, type Json, type JsonObject } from "../../../../protocol/json.ts";
import { at, quote } from "../../../values.ts";
import { demand } from "../../../verdicts.ts";

/* A scenario's paths are JSON Pointers (RFC 6901) with two more steps for lists: `*`, and `[member=value]`. */

const FILTER = /^\[([^=]+)=(.*)\]$/s;
const PLACEHOLDER = /^\{(\/.*)\}$/s;

function select(root: Json, path: string): Json[] {
  const steps = path.split("/").slice(1);
  return steps
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce((found, step) => found.flatMap((value) => follow(value, step)), [root]);
}

function follow(value: Json, step: string): Json[] {
  const [, member, wanted] = FILTER.exec(step) ?? [];
  if (Array.isArray(value) && step === "*") return value;
  if (Array.isArray(value) && member) return value.filter((item) => spelled(at(item, member)) === wanted);
  const found = at(value, step);
  return found === undefined ? [] : [found];
}

function spelled(value: Json | undefined): string | undefined {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** The sum of what the path finds: a number as it is, a list by its length, and an item that a filter picked as 1. */
export function countIn(result: Json, path: string): number {
  const picksItems = /\/(\*|\[[^/]*\])$/.test(path);
  return select(result, path).reduce<number>((sum, value) => sum + (picksItems ? 1 : amountOf(value, path)), 0);
}

function amountOf(value: Json, path: string): number {
  if (Array.isArray(value)) return value.length;
  const isDecimal = typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value);
  const amount = typeof value === "number" || isDecimal ? Number(value) : Number.NaN;
  demand(Number.isFinite(amount), `read.count, ${quote(path)}, finds ${quote(value)}, which is no number and no list.`);
  return amount;
}

/** Puts values of the read's result in place of texts such as `{/orders/0/id}`. */
export function fillIn(input: JsonObject, result: Json): JsonObject {
  function fill(value: Json): Json {
    if (Array.isArray(value)) return value.map(fill);
    if (isObject(value)) return fillIn(value, result);
    const path = typeof value === "string" && PLACEHOLDER.exec(value)?.[1];
    if (!path) return value;
    const [found] = select(result, path);
    demand(found !== undefined, `An input asks for ${quote(value)}, which the read's result does not have.`);
    return found;
  }
  return Object.fromEntries(Object.entries(input).map(([name, value]) => [name, fill(value)]));
}
