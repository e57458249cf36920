import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";

/** One provider or both refuse these at the top of a schema, and with it the whole request. */
const NOT_AT_TOP = ["oneOf", "anyOf", "allOf", "not", "enum", "const", "$schema"];
/** Anthropic's rule. */
const PROPERTY_NAME = /^[\w.-]{1,64}$/;
/** What these hold is data, even where it looks like a schema. */
const DATA = ["const", "default", "enum", "examples"];

/** Whether {@link portable} can make it one that both providers take. */
export function canBePortable(schema: JsonObject): boolean {
  return Object.keys(propertiesOf(schema)).every((name) => PROPERTY_NAME.test(name));
}

/** It may allow more than the Company's own schema, which the Company checks. */
export function portable(schema: JsonObject): JsonObject {
  const kept = Object.entries(schema).filter(([keyword]) => !NOT_AT_TOP.includes(keyword));
  return withItems({ ...Object.fromEntries(kept), properties: propertiesOf(schema) }) as JsonObject;
}

/** Its own, and those of its alternatives. */
function propertiesOf(schema: JsonObject): JsonObject {
  const parts = [schema.oneOf, schema.anyOf, schema.allOf, schema].flat().filter(isObject);
  return Object.fromEntries(
    parts.flatMap(({ properties }) => (isObject(properties) ? Object.entries(properties) : [])),
  );
}

/** OpenAI refuses an array with no `items`. */
function withItems(value: Json): Json {
  if (Array.isArray(value)) return value.map(withItems);
  if (!isObject(value)) return value;
  const members = Object.entries(value).map(([name, each]) => [name, DATA.includes(name) ? each : withItems(each)]);
  return { ...([value.type].flat().includes("array") && { items: {} }), ...Object.fromEntries(members) };
}
