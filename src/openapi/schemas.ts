import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { keywordOf, textOf, uniqueName } from "./names.ts";
import type { References } from "./references.ts";

const SUBSCHEMAS = new Set([
  ...["items", "prefixItems", "contains", "additionalProperties", "unevaluatedProperties", "unevaluatedItems"],
  ...["propertyNames", "allOf", "anyOf", "oneOf", "not", "if", "then", "else"],
]);
const SCHEMA_MAPS = new Set(["properties", "patternProperties", "dependentSchemas"]);
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const BOUNDS = /^((min|max)(imum|Length|Items|Properties|Contains)|multipleOf)$/;
const DROPPED = /^(x-.*|xml|externalDocs|discriminator|nullable|example|definitions|\$(defs|id|schema|anchor))$/;
/** No model could use more, and each tool has its own list of them. */
const MAX_DEFINITIONS = 1000;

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
      if (Math.max(uses.size, definition.converted.uses.size) > MAX_DEFINITIONS) {
        return this.#convert(schema, undefined) as JsonObject;
      }
      for (const used of definition.converted.uses) uses.add(used);
    }
    return definitions.size > 0 ? { ...converted, $defs: Object.fromEntries(definitions) } : converted;
  }

  /** The members of an object schema, gathered through `$ref` and `allOf`, if it is no more than that. */
  membersOf(schema: Json): Members | undefined {
    const versions = new Map<string, Json[]>();
    const required = new Set<string>();
    // A set that grows as it is read, so that neither a cycle nor a long chain needs the stack.
    const parts = new Set([schema]);
    const followed = new Set<Json>();
    for (const each of parts) {
      const key = isObject(each) && each.$ref && Object.keys(each).length === 1 ? each.$ref : each;
      if (followed.has(key)) continue;
      followed.add(key);
      const part = this.#references.follow(each);
      if (!(typesIn(part.type)?.includes("object") ?? true) || part.anyOf || part.oneOf) return undefined;
      for (const [name, version] of Object.entries(this.#references.follow(part.properties))) {
        const known = versions.get(name) ?? [];
        known.push(version);
        versions.set(name, known);
      }
      for (const name of Array.isArray(part.required) ? part.required : []) required.add(textOf(name));
      for (const more of Array.isArray(part.allOf) ? part.allOf : []) parts.add(more);
    }
    const properties = new Map(
      [...versions].map(([name, allOf]) => [name, allOf.length > 1 ? { allOf } : (allOf[0] ?? {})]),
    );
    return { properties, required, others: this.#references.follow(schema).additionalProperties };
  }

  /** A `readOnly` member belongs to answers, even where it is required. */
  isSentByServer(schema: Json | undefined): boolean {
    if (!isObject(schema)) return false;
    const target = typeof schema.$ref === "string" ? this.#references.target(schema.$ref) : undefined;
    return schema.readOnly === true || (isObject(target) && target.readOnly === true);
  }

  /** Without `uses` to note references in, they are dropped, and so allow any value. */
  #convert(schema: Json, uses: Set<string> | undefined): Json {
    if (Array.isArray(schema)) return schema.map((each) => this.#convert(each, uses));
    if (!isObject(schema)) return typeof schema === "boolean" ? schema : {};
    const members = this.#mapOf(schema.properties);
    const isInput = (name: Json): boolean => !this.isSentByServer(members[textOf(name)]);

    const entries = Object.entries(schema).flatMap(([keyword, value]): [string, Json][] => {
      if (DROPPED.test(keyword)) return [];
      if (keyword === "$ref" && typeof value === "string") {
        if (!uses) return [];
        uses.add(value);
        return [[keyword, `#/$defs/${this.#definitionOf(value).name}`]];
      }
      if (keyword === "description" && typeof value !== "string") return [];
      if (keyword === "type") {
        const types = typesIn(value);
        return types ? [[keyword, Array.isArray(value) ? types : keywordOf(value)]] : [];
      }
      if (BOUNDS.test(keyword)) return numberIn(value).map((bound) => [keyword, bound]);
      if (keyword === "required") return Array.isArray(value) ? [[keyword, value.filter(isInput)]] : [];
      if (SUBSCHEMAS.has(keyword)) return [[keyword, this.#convert(value, uses)]];
      if (!SCHEMA_MAPS.has(keyword) || !isObject(value)) return [[keyword, value]];
      const kept = Object.entries(this.#mapOf(value)).filter(([name]) => isInput(name));
      return [[keyword, Object.fromEntries(kept.map(([name, each]) => [name, this.#convert(each, uses)]))]];
    });
    return modernize(Object.fromEntries(entries), schema);
  }

  /** A map of names that is itself a reference is not expanded, since it could contain itself. */
  #mapOf(value: Json | undefined): JsonObject {
    return isObject(value) && typeof value.$ref !== "string" ? value : {};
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
  required: Set<string>;
  /** `additionalProperties`. */
  others: Json | undefined;
}

/** Nothing if one is not a type of JSON Schema, so that the value is left open. */
function typesIn(value: Json | undefined): string[] | undefined {
  // In YAML, an unquoted `null` in a list of types is not text.
  const types = Array.isArray(value) ? value.map((each) => keywordOf(each ?? "null")) : [keywordOf(value)];
  return types.length > 0 && types.every((type) => TYPES.includes(type)) ? types : undefined;
}

/** People quote bounds or leave them empty, and a model's provider refuses every tool for one invalid schema. */
function numberIn(value: Json): number[] {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? [number] : [];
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
