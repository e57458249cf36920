import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";

const MARK = "x-mcp-header";
/** RFC 9110 §5.1. */
const FIELD_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const TYPES: Json[] = ["string", "integer", "boolean"];
/** Keywords whose value is an instance, in which any name may occur. */
const DATA = ["const", "default", "enum", "example", "examples"];
/** Keywords whose value gives names to schemas. */
const MAPS = ["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"];

interface Marked {
  schema: JsonObject;
  /** Whether only `properties` leads to it from the root. */
  isArgument: boolean;
}

/** MCP 2026-07-28: why the arguments that a tool wants repeated in headers cannot be, if they cannot. */
export function headerFault(inputSchema: JsonObject): string | undefined {
  const names = new Set<string>();
  for (const { schema, isArgument } of markedIn(inputSchema, true)) {
    const name = schema[MARK];
    if (typeof name !== "string" || !FIELD_NAME.test(name)) return `an ${MARK} is no name for a header`;
    if (!isArgument || schema === inputSchema) return `an ${MARK} is not on a plain property`;
    // An argument that is null is sent without its header.
    const types = [schema.type ?? []].flat().filter((type) => type !== "null");
    if (types.length !== 1 || !TYPES.includes(types[0] ?? null))
      return `an ${MARK} is not on a string, integer or boolean`;
    if (names.has(name.toLowerCase())) return `two arguments have the same ${MARK}`;
    names.add(name.toLowerCase());
  }
  return undefined;
}

export function hasHeaders(inputSchema: JsonObject): boolean {
  return !markedIn(inputSchema, true).next().done;
}

function* markedIn(schema: Json, isArgument: boolean): Generator<Marked> {
  if (Array.isArray(schema)) for (const each of schema) yield* markedIn(each, false);
  if (!isObject(schema)) return;
  if (MARK in schema) yield { schema, isArgument };
  for (const [keyword, value] of Object.entries(schema)) {
    if (DATA.includes(keyword) || keyword.startsWith("x-")) continue;
    const parts = MAPS.includes(keyword) && isObject(value) ? Object.values(value) : [value];
    for (const part of parts) yield* markedIn(part, isArgument && keyword === "properties");
  }
}
