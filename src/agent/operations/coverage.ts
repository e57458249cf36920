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

function isMet(condition: Condition, terms: JsonObject): boolean {
  const value = valueAt(terms, condition.path);
  if (value === undefined) return false;
  if ("atMost" in condition) {
    const amount = readAmount(value);
    return amount !== undefined && amount <= knownAmount(condition.atMost);
  }
  const allowed = "oneOf" in condition ? condition.oneOf : [condition.equals];
  return allowed.some((each) => firstDifference(each, value, "terms") === undefined);
}

/** RFC 6901. */
function valueAt(terms: JsonObject, pointer: string): Json | undefined {
  const keys = pointer.split("/").map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
  return keys.slice(1).reduce<Json | undefined>((node, key) => {
    if (Array.isArray(node)) return /^(0|[1-9]\d*)$/.test(key) ? node[Number(key)] : undefined;
    return isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined;
  }, terms);
}
