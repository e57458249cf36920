import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";

/** A place in one of a JSON Schema's own `$defs`. */
export interface Referent {
  name: string;
  definition: Json | undefined;
  /** The rest of the pointer, if it goes on into the definition. */
  rest: string;
}

/** Keywords that hold data, and keywords whose members are named by the author. In both, `$ref` means nothing. */
const DATA = new Set(["const", "default", "enum", "example", "examples"]);
const BY_NAME = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"]);

export function findReferent(root: JsonObject, pointer: Json | undefined): Referent | undefined {
  const [, token, rest = ""] = /^#\/\$defs\/([^/]+)(.*)$/s.exec(String(pointer)) ?? [];
  const definitions = root.$defs;
  if (!token || !isObject(definitions)) return undefined;
  // RFC 6901 §6 asks for percent-encoding as well, which not every schema library applies.
  const name = [token, percentDecoded(token)]
    .map((spelling) => spelling.replaceAll("~1", "/").replaceAll("~0", "~"))
    .find((candidate) => Object.hasOwn(definitions, candidate));
  return name === undefined ? undefined : { name, definition: definitions[name], rest };
}

function percentDecoded(token: string): string {
  try {
    return decodeURIComponent(token);
  } catch {
    return token;
  }
}

/** A copy of a schema with each reference into the same document replaced. */
export function mapReferences(schema: Json, replace: (pointer: string) => string): Json {
  const visit = (value: Json): Json => mapReferences(value, replace);
  if (Array.isArray(schema)) return schema.map(visit);
  if (!isObject(schema)) return schema;
  return mapMembers(schema, (value, keyword) => {
    if (keyword === "$ref" && typeof value === "string" && value.startsWith("#")) return replace(value);
    if (BY_NAME.has(keyword) && isObject(value)) return mapMembers(value, visit);
    return DATA.has(keyword) ? value : visit(value);
  });
}

function mapMembers(object: JsonObject, map: (value: Json, name: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));
}
