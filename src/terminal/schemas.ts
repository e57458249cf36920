import type { Json, JsonObject } from "papaver/agent";
import { isObject } from "../protocol/json.ts";

export interface Member {
  schema: Json;
  isRequired: boolean;
}

/** A schema and all that it refers to or combines, each once, since references may form a cycle. */
export function variantsOf(schema: Json | undefined, root: JsonObject): JsonObject[] {
  // A set's iterator also visits what is added on the way.
  const found = new Set([schema].filter(isObject));
  for (const { $ref, allOf, anyOf, oneOf } of found) {
    for (const part of [resolve($ref, root), allOf, anyOf, oneOf].flat()) if (isObject(part)) found.add(part);
  }
  return [...found];
}

function resolve(reference: Json | undefined, root: JsonObject): Json | undefined {
  if (typeof reference !== "string" || !/^#(\/|$)/.test(reference)) return undefined;
  const names = reference.split("/").map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));
  return names.slice(1).reduce<Json | undefined>((at, name) => (isObject(at) ? at[name] : undefined), root);
}

/** The JSON types that a schema names or implies. None means any. */
export function typesOf(schema: Json | undefined, root: JsonObject): string[] {
  const types = variantsOf(schema, root).flatMap((variant) => {
    if (variant.type) return [variant.type].flat().map(String);
    if (variant.properties) return "object";
    return variant.items ? "array" : choicesOf(variant).map(typeOf);
  });
  return [...new Set(types)];
}

function choicesOf(schema: JsonObject): Json[] {
  return Array.isArray(schema.enum) ? schema.enum : schema.const === undefined ? [] : [schema.const];
}

export function typeOf(value: Json): string {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}

/** The names that a tool's input may have. One that only some alternative needs does not count as required. */
export function membersOf(root: JsonObject): Map<string, Member> {
  const required = Array.isArray(root.required) ? root.required : [];
  const entries = variantsOf(root, root).flatMap(({ properties }) =>
    isObject(properties) ? Object.entries(properties) : [],
  );
  return new Map(
    [...Map.groupBy(entries, ([name]) => name)].map(([name, group]) => [
      name,
      { schema: { anyOf: group.map(([, schema]) => schema) }, isRequired: required.includes(name) },
    ]),
  );
}
