import { isObject, type Json, type JsonObject, mapValues } from "../../protocol/json.ts";
import { percentDecoded } from "../../protocol/urls.ts";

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

/** A copy of a schema with each reference into the same document replaced. */
export function mapReferences(schema: Json, replace: (pointer: string) => string): Json {
  const visit = (value: Json): Json => mapReferences(value, replace);
  if (Array.isArray(schema)) return schema.map(visit);
  if (!isObject(schema)) return schema;
  return mapValues(schema, (value, keyword) => {
    if (keyword === "$ref" && typeof value === "string" && value.startsWith("#")) return replace(value);
    if (BY_NAME.has(keyword) && isObject(value)) return mapValues(value, visit);
    return DATA.has(keyword) ? value : visit(value);
  });
}
