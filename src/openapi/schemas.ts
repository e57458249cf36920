import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { uniqueName } from "./names.ts";
import type { References } from "./references.ts";

const SUBSCHEMAS = new Set([
  ...["items", "prefixItems", "contains", "additionalProperties", "unevaluatedProperties", "unevaluatedItems"],
  ...["propertyNames", "allOf", "anyOf", "oneOf", "not", "if", "then", "else"],
]);
const SCHEMA_MAPS = new Set(["properties", "patternProperties", "dependentSchemas"]);
const DROPPED = /^(x-.*|xml|externalDocs|discriminator|nullable|example|definitions|\$(defs|id|schema|anchor))$/;

interface Definition {
  name: string;
  converted?: { schema: Json; uses: Set<string> };
}

/** Turns the schemas of OpenAPI 3.0 and 3.1 into JSON Schema 2020-12 that stands alone, for a request's input. */
export class SchemaConverter {
  readonly #references: References;
  readonly #definitions = new Map<string, Definition>();
  readonly #names = new Set<string>();

  constructor(references: References) {
    this.#references = references;
  }

  /** The schema, with all that it refers to under `$defs`. Cycles stay references, so nothing grows. */
  standalone(schema: JsonObject): JsonObject {
    const uses = new Set<string>();
    const converted = this.#convert(schema, uses) as JsonObject;
    const definitions = new Map<string, Json>();
    for (const reference of uses) {
      const definition = this.#definitionOf(reference);
      if (!definition.converted) {
        const own = new Set<string>();
        definition.converted = { schema: this.#convert(this.#references.target(reference) ?? {}, own), uses: own };
      }
      definitions.set(definition.name, definition.converted.schema);
      for (const used of definition.converted.uses) uses.add(used);
    }
    return definitions.size > 0 ? { ...converted, $defs: Object.fromEntries(definitions) } : converted;
  }

  /** The members of an object schema, gathered through `$ref` and `allOf`, if it is no more than that. */
  membersOf(schema: Json | undefined, seen = new Set<Json | undefined>()): Members | undefined {
    const key = isObject(schema) && schema.$ref ? schema.$ref : schema;
    if (seen.has(key)) return { properties: new Map(), required: [], others: undefined };
    seen.add(key);
    const {
      type = "object",
      properties,
      required,
      additionalProperties,
      allOf,
      anyOf,
      oneOf,
    } = this.#references.follow(schema);
    if (![type].flat().includes("object") || anyOf || oneOf) return undefined;
    const members: Members = {
      properties: new Map(Object.entries(isObject(properties) ? properties : {})),
      required: Array.isArray(required) ? required.map(String) : [],
      others: additionalProperties,
    };
    for (const part of Array.isArray(allOf) ? allOf : []) {
      const more = this.membersOf(part, seen);
      if (!more) return undefined;
      for (const [name, added] of more.properties) {
        const known = members.properties.get(name);
        members.properties.set(name, known ? { allOf: [known, added] } : added);
      }
      members.required = members.required.concat(more.required);
    }
    return members;
  }

  /** A `readOnly` member belongs to answers, even where it is required. */
  isSentByServer(schema: Json | undefined): boolean {
    if (!isObject(schema)) return false;
    const target = typeof schema.$ref === "string" ? this.#references.target(schema.$ref) : undefined;
    return schema.readOnly === true || (isObject(target) && target.readOnly === true);
  }

  #convert(schema: Json, uses: Set<string>): Json {
    if (Array.isArray(schema)) return schema.map((each) => this.#convert(each, uses));
    if (!isObject(schema)) return typeof schema === "boolean" ? schema : {};
    const members = isObject(schema.properties) ? schema.properties : {};
    const isInput = (name: Json): boolean => !this.isSentByServer(members[String(name)]);

    const entries = Object.entries(schema).flatMap(([keyword, value]): [string, Json][] => {
      if (DROPPED.test(keyword)) return [];
      if (keyword === "$ref" && typeof value === "string") {
        uses.add(value);
        return [[keyword, `#/$defs/${this.#definitionOf(value).name}`]];
      }
      if (keyword === "required") return Array.isArray(value) ? [[keyword, value.filter(isInput)]] : [];
      if (SUBSCHEMAS.has(keyword)) return [[keyword, this.#convert(value, uses)]];
      if (!SCHEMA_MAPS.has(keyword) || !isObject(value)) return [[keyword, value]];
      const kept = Object.entries(value).filter(([name]) => isInput(name));
      return [[keyword, Object.fromEntries(kept.map(([name, each]) => [name, this.#convert(each, uses)]))]];
    });
    return modernize(Object.fromEntries(entries), schema);
  }

  #definitionOf(reference: string): Definition {
    const definition = this.#definitions.get(reference) ?? {
      name: uniqueName(reference.replace(/#$/, "").split("/").at(-1) ?? "", this.#names),
    };
    this.#definitions.set(reference, definition);
    return definition;
  }
}

export interface Members {
  properties: Map<string, Json>;
  required: string[];
  /** `additionalProperties`. */
  others: Json | undefined;
}

/** What 3.0 spells differently. People carry these habits into 3.1 too, so they are read in both. */
function modernize(converted: JsonObject, { nullable, example }: JsonObject): JsonObject {
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof converted[flag] !== "boolean") continue;
    const value = converted[flag] ? converted[bound] : undefined;
    delete converted[value === undefined ? flag : bound];
    if (value !== undefined) converted[flag] = value;
  }
  if (example !== undefined) converted.examples ??= [example];
  if (nullable !== true) return converted;
  if (converted.type === undefined) return { anyOf: [converted, { type: "null" }] };
  if (Array.isArray(converted.enum)) converted.enum = [...new Set([...converted.enum, null])];
  return { ...converted, type: [...new Set([converted.type, "null"].flat())] };
}
