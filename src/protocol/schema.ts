import type { z } from "zod";
import { printable } from "./text.ts";

/** Checks a peer's value against a wire schema. `fail` gets a phrase such as "organization.name is missing". */
export function conform<Value>(schema: z.ZodType<Value>, value: unknown, fail: (problem: string) => Error): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path ?? [];
  const field = printable(path.join("."), 80) || "the value";
  const found = path.reduce((parent, key) => Object(parent)[key], value);
  throw fail(found === undefined ? `${field} is missing` : `${field} is wrong (${issue?.message})`);
}
