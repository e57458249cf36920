import { isObject, type Json, type JsonObject } from "../protocol/json.ts";

/* A provider refuses a whole request for one schema that it does not take. These make one that all of them take. */

const ALTERNATIVES = ["oneOf", "anyOf", "allOf"];
const NOT_AT_TOP = [...ALTERNATIVES, "not", "enum", "const", "$schema", "$ref"];
/** Anthropic's rule. */
const PROPERTY_NAME = /^[\w.-]{1,64}$/;

/** The keywords that hold a schema, a list of them, or a map of them. Any other holds data. */
const ONE = ["items", "additionalItems", "additionalProperties", "contains", "not", "if", "then", "else"];
const LISTS = [...ALTERNATIVES, "prefixItems"];
const MAPS = ["properties", "patternProperties", "$defs", "definitions"];
/** OpenAI's SDK throws on some forms of these. */
const DROPPED = ["propertyNames", "dependencies"];

/** Whether {@link portable} can make it one that the providers take. */
export function canBePortable(schema: JsonObject): boolean {
  return [...propertiesOf(schema).keys()].every((name) => PROPERTY_NAME.test(name));
}

/** It may allow more than the Company's own schema, which the Company checks. */
export function portable(schema: JsonObject): JsonObject {
  const kept = Object.entries(schema).filter(([keyword]) => !NOT_AT_TOP.includes(keyword));
  const properties = [...propertiesOf(schema)].map(([name, all]) => [name, all.length > 1 ? { anyOf: all } : all[0]]);
  return mended({ ...Object.fromEntries(kept), type: "object", properties: Object.fromEntries(properties) });
}

/** Its own and those of its alternatives, each with all the different schemas that it has there. */
function propertiesOf(root: JsonObject): Map<string, Json[]> {
  const found = new Map<string, Json[]>();
  // A set's iterator also visits what is added on the way, and each only once.
  const parts = new Set([root]);
  for (const part of parts) {
    const inner = [...ALTERNATIVES.flatMap((keyword) => part[keyword]), definitionOf(root, part.$ref)];
    for (const each of inner.filter(isObject)) parts.add(each);
    for (const [name, schema] of Object.entries(isObject(part.properties) ? part.properties : {})) {
      const known = found.get(name) ?? [];
      if (!known.some((each) => JSON.stringify(each) === JSON.stringify(schema))) found.set(name, [...known, schema]);
    }
  }
  return found;
}

function definitionOf(root: JsonObject, reference: Json | undefined): Json | undefined {
  const [, keyword = "", name = ""] =
    /^#\/(\$defs|definitions)\/(.+)$/.exec(typeof reference === "string" ? reference : "") ?? [];
  const definitions = root[keyword];
  return isObject(definitions) ? definitions[name.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined;
}

/** OpenAI refuses an array with no `items`. */
function mended(schema: JsonObject): JsonObject {
  const members = Object.entries(schema).map(([keyword, value]) => [keyword, mendedValue(keyword, value)]);
  const kept = Object.fromEntries(members.filter(([, value]) => value !== undefined));
  return [schema.type].flat().includes("array") ? { items: {}, ...kept } : kept;
}

/** Gives nothing for what JSON Schema 2020-12 does not allow there, which Anthropic checks. */
function mendedValue(keyword: string, value: Json): Json | undefined {
  if (DROPPED.includes(keyword)) return undefined;
  if (ONE.includes(keyword)) return subschema(value);
  if (LISTS.includes(keyword)) return Array.isArray(value) && value.length > 0 ? value.map(subschema) : undefined;
  if (MAPS.includes(keyword)) {
    if (!isObject(value)) return undefined;
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, subschema(each)]));
  }
  if (keyword === "required") return Array.isArray(value) ? value : undefined;
  return typeof value === "string" ? value.toWellFormed() : value;
}

function subschema(value: Json): Json {
  if (typeof value === "boolean") return value;
  return isObject(value) ? mended(value) : {};
}
