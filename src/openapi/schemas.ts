import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { keywordOf, textOf, uniqueName } from "./names.ts";
import type { References } from "./references.ts";

export const SUBSCHEMAS = new Set([
  ...["items", "prefixItems", "contains", "additionalProperties", "unevaluatedProperties", "unevaluatedItems"],
  ...["propertyNames", "allOf", "anyOf", "oneOf", "not", "if", "then", "else"],
]);
export const SCHEMA_MAPS = new Set(["properties", "patternProperties", "dependentSchemas"]);
const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const BOUNDS = /^((min|max)(imum|Length|Items|Properties|Contains)|multipleOf)$/;
const DROPPED = /^(x-.*|xml|externalDocs|discriminator|nullable|example|definitions|\$(defs|id|schema|anchor))$/;
/** No model could use more, and each tool has its own list of them. */
const MAX_DEFINITIONS = 1000;

interface Definition {
  name: string;
  converted?: Converted;
}

/** A schema whose references point into `$defs`, and what they were in the description. */
export interface Converted {
  schema: Json;
  uses: Set<string>;
}

export interface Reading {
  /** An answer has the `readOnly` members and not the `writeOnly` ones. */
  isAnswer?: boolean;
  /** Swagger 2.0 has no `nullable`, so people write `x-nullable`. */
  isSwagger?: boolean;
}

/** Turns the schemas of OpenAPI 3.0 and 3.1 into JSON Schema 2020-12 that stands alone. */
export class SchemaConverter {
  readonly #references: References;
  readonly #definitions = new Map<string, Definition>();
  readonly #names = new Set<string>();
  readonly #reading: Reading;

  constructor(references: References, reading: Reading = {}) {
    this.#reading = reading;
    this.#references = references;
  }

  /** The schema, with all that it refers to under `$defs`. Cycles stay references, so nothing grows. */
  standalone(schema: JsonObject): JsonObject {
    const { schema: root, uses } = this.convert(schema);
    const converted = root as JsonObject;
    const definitions = new Map<string, Json>();
    for (const reference of uses) {
      const definition = this.definition(reference);
      definitions.set(definition.name, definition.schema);
      if (Math.max(uses.size, definition.uses.size) > MAX_DEFINITIONS) {
        return this.#convert(schema, undefined) as JsonObject;
      }
      for (const used of definition.uses) uses.add(used);
    }
    return definitions.size > 0 ? { ...converted, $defs: Object.fromEntries(definitions) } : converted;
  }

  convert(schema: Json): Converted {
    const uses = new Set<string>();
    return { schema: this.#convert(schema, uses), uses };
  }

  /** What a reference of the description becomes in a converted schema. */
  pointerTo(reference: string): string {
    return `#/$defs/${this.#definitionOf(reference).name}`;
  }

  /** What a reference points at, with its name under `$defs`. It is converted once, and shared. */
  definition(reference: string): Converted & { name: string } {
    const definition = this.#definitionOf(reference);
    definition.converted ??= this.convert(this.#references.target(reference) ?? {});
    return { name: definition.name, ...definition.converted };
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
    return this.#isMarked(schema, "readOnly");
  }

  #isMarked(schema: Json | undefined, mark: string): boolean {
    if (!isObject(schema)) return false;
    const target = typeof schema.$ref === "string" ? this.#references.target(schema.$ref) : undefined;
    return schema[mark] === true || (isObject(target) && target[mark] === true);
  }

  /** Without `uses` to note references in, they are dropped, and so allow any value. */
  #convert(schema: Json, uses: Set<string> | undefined): Json {
    if (Array.isArray(schema)) return schema.map((each) => this.#convert(each, uses));
    if (!isObject(schema)) return typeof schema === "boolean" ? schema : {};
    const members = this.#mapOf(schema.properties);
    const unsent = this.#reading.isAnswer ? "writeOnly" : "readOnly";
    const isSent = (name: Json): boolean => !this.#isMarked(members[textOf(name)], unsent);

    const entries = Object.entries(schema).flatMap(([keyword, value]): [string, Json][] => {
      if (DROPPED.test(keyword)) return [];
      if (keyword === "$ref" && typeof value === "string") {
        if (!uses) return [];
        uses.add(value);
        return [[keyword, this.pointerTo(value)]];
      }
      if (keyword === "description" && typeof value !== "string") return [];
      if (keyword === "type") {
        const types = typesIn(value);
        return types ? [[keyword, Array.isArray(value) ? types : keywordOf(value)]] : [];
      }
      if (BOUNDS.test(keyword)) return numberIn(value).map((bound) => [keyword, bound]);
      if (keyword === "required") return Array.isArray(value) ? [[keyword, value.filter(isSent)]] : [];
      if (SUBSCHEMAS.has(keyword)) return [[keyword, this.#convert(value, uses)]];
      if (!SCHEMA_MAPS.has(keyword) || !isObject(value)) return [[keyword, value]];
      const kept = Object.entries(this.#mapOf(value)).filter(([name]) => isSent(name));
      return [[keyword, Object.fromEntries(kept.map(([name, each]) => [name, this.#convert(each, uses)]))]];
    });
    const isNullable = this.#reading.isSwagger && schema["x-nullable"] === true;
    return modernize(Object.fromEntries(entries), isNullable ? { ...schema, nullable: true } : schema);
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
