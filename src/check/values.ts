import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";

/* A peer's JSON may have any shape, so checks read it through these, which never throw. */

export function at(value: Json | undefined, ...path: (string | number)[]): Json | undefined {
  return path.reduce<Json | undefined>((held, step) => {
    if (Array.isArray(held)) return held[Number(step)];
    return isObject(held) && Object.hasOwn(held, step) ? held[step] : undefined;
  }, value);
}

export function textAt(value: Json | undefined, ...path: (string | number)[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === "string" ? found : undefined;
}

export function listAt(value: Json | undefined, ...path: (string | number)[]): Json[] {
  const found = at(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function textsAt(value: Json | undefined, ...path: (string | number)[]): string[] {
  return listAt(value, ...path).filter((item) => typeof item === "string");
}

export function objectAt(value: Json | undefined, ...path: (string | number)[]): JsonObject {
  const found = at(value, ...path);
  return isObject(found) ? found : {};
}

/** A peer's value, to quote in a message. */
export function quote(value: unknown): string {
  return value === undefined ? "missing" : printable(JSON.stringify(value), 100);
}
