import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { at, quote } from "../values.ts";
import { labelOf, type Path } from "./places.ts";
import type { Flaw } from "./rule.ts";
import { isNearMiss } from "./spelling.ts";

/** A place in a document. A member that is missing has no `value`. */
export interface Field<Value = Json | undefined> {
  path: Path;
  value: Value;
  /** The object that it is a member of. */
  holder?: JsonObject;
}

/**
 * The fields that paths such as `apis/#/url` lead to: `#` is each item of a list, and `*` each member of an object.
 * Nothing is found inside a value of the wrong shape, so that one mistake gives one finding.
 */
export function select(from: JsonObject | Field[], ...patterns: string[]): Field[] {
  const start = Array.isArray(from) ? from : [{ path: [], value: from }];
  return patterns.flatMap((pattern) =>
    pattern
      .split("/")
      .filter(Boolean)
      .reduce((fields, step) => fields.flatMap((field) => stepInto(field, step)), start),
  );
}

function stepInto({ path, value }: Field, step: string): Field[] {
  if (step === "#") return Array.isArray(value) ? value.map((item, n) => ({ path: [...path, n], value: item })) : [];
  if (!isObject(value)) return [];
  const names = step === "*" ? Object.keys(value) : [step];
  return names.map((name) => ({ path: [...path, name], value: at(value, name), holder: value }));
}

export function present(fields: Field[]): Field[] {
  return fields.filter(({ value }) => value !== undefined);
}

/** Those that hold text. Blank text counts as none. */
export function texts(fields: Field[]): Field<string>[] {
  return fields.filter((field): field is Field<string> => KINDS.text(field.value));
}

export function keyOf({ path }: Field): string {
  return String(path.at(-1));
}

/** `phrase` follows the name of the field. */
export function flaw({ path }: Pick<Field, "path">, phrase: string, more: Partial<Flaw> = {}): Flaw {
  return { path, message: `${labelOf(path)} ${phrase}.`, ...more };
}

const KINDS = {
  text: (value: unknown): boolean => typeof value === "string" && /\S/.test(value),
  "an object": isObject,
  "a list": Array.isArray,
  "true or false": (value: unknown): boolean => typeof value === "boolean",
};

export function mustBe(kind: keyof typeof KINDS, fields: Field[]): Flaw[] {
  return fields
    .filter(({ value }) => !KINDS[kind](value))
    .map((field) => {
      const { value, holder = {} } = field;
      if (value === undefined) {
        const near = Object.keys(holder).find((name) => isNearMiss(name, keyOf(field)));
        return flaw(field, `is missing${near ? `, though ${quote(near)} is there` : ""}`);
      }
      const isQuoted = kind === "true or false" && (value === "true" || value === "false");
      return flaw(field, `is ${quote(value)}, but must be ${kind}`, isQuoted ? { rewrite: () => value } : {});
    });
}

/** Each field whose `identity` an earlier one had. */
export function repeated<Each>(fields: Each[], identity: (field: Each) => string): Each[] {
  const seen = new Set<string>();
  return fields.filter((field) => seen.size === seen.add(identity(field)).size);
}
