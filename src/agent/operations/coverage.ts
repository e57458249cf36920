import { firstDifference, isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { knownAmount, readAmount } from "./amounts.ts";
import type { Condition, Instruction } from "./api.ts";

/** What the terms take from the instruction's budget, or nothing unless it surely covers them (Operations 5). */
export function costUnder(instruction: Instruction, terms: JsonObject): bigint | undefined {
  const { conditions, maxUses = Infinity, uses, budget, spent } = instruction;
  if (uses >= maxUses || !conditions.every((condition) => isMet(condition, terms))) return undefined;
  if (!budget) return 0n;
  const cost = readAmount(valueAt(terms, budget.path));
  return cost !== undefined && knownAmount(spent) + cost <= knownAmount(budget.total) ? cost : undefined;
}

/** Whether each value in the terms is at or below a path of the instruction, so that none is news to the User. */
export function namesEveryTerm({ conditions, budget }: Instruction, terms: JsonObject): boolean {
  const paths = [...conditions, ...(budget ? [budget] : [])].map(({ path }) => keysOf(path));
  return isNamed(terms, paths);
}

function isNamed(node: Json, paths: string[][]): boolean {
  if (paths.some((keys) => keys.length === 0)) return true;
  if (paths.length === 0 || node === null || typeof node !== "object") return false;
  return Object.entries(node).every(([name, value]) =>
    isNamed(
      value,
      paths.filter(([key]) => key === name).map((keys) => keys.slice(1)),
    ),
  );
}

function isMet(condition: Condition, terms: JsonObject): boolean {
  const value = valueAt(terms, condition.path);
  if (value === undefined) return false;
  if ("any" in condition) return true;
  if ("atMost" in condition) {
    const amount = readAmount(value);
    return amount !== undefined && amount <= knownAmount(condition.atMost);
  }
  const allowed = "oneOf" in condition ? condition.oneOf : [condition.equals];
  return allowed.some((each) => firstDifference(each, value, "terms") === undefined);
}

/** RFC 6901. */
function keysOf(pointer: string): string[] {
  const [, ...tokens] = pointer.split("/");
  return tokens.map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
}

function valueAt(terms: JsonObject, pointer: string): Json | undefined {
  return keysOf(pointer).reduce<Json | undefined>((node, key) => {
    if (Array.isArray(node)) return /^(0|[1-9]\d*)$/.test(key) ? node[Number(key)] : undefined;
    return isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined;
  }, terms);
}
