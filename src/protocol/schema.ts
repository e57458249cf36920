import { z } from "zod";
import { ID_PATTERN } from "./ids.ts";
import { isObject, type JsonObject } from "./json.ts";
import { printable } from "./text.ts";

/** 8.2. */
export const wireId: z.ZodString = z.string().regex(ID_PATTERN, "expected 1 to 256 letters, digits, - or _");
/** Taken as it is, whatever it holds. */
export const jsonObject: z.ZodType<JsonObject> = z.custom<JsonObject>(isObject, "expected an object");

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
