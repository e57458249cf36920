import { misconfigured } from "./errors.ts";

/** Lays an option's positive numbers over their defaults, and refuses a misspelt name. */
export function withDefaults<Numbers extends Record<keyof Numbers, number>>(
  option: string,
  defaults: Numbers,
  given: Partial<Numbers> = {},
): Numbers {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [name, value] of entries) {
    if (!Object.hasOwn(defaults, name)) {
      throw misconfigured(`${option}.${name} does not exist. Choose from: ${Object.keys(defaults).join(", ")}.`);
    }
    if (typeof value !== "number" || !(value > 0) || !Number.isFinite(value)) {
      throw misconfigured(`${option}.${name} must be a positive number, not ${String(value)}.`);
    }
  }
  return { ...defaults, ...Object.fromEntries(entries) };
}
