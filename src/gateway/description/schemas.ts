import { textOf } from "../../openapi/names.ts";
import { type Converted, SCHEMA_MAPS, type SchemaConverter, SUBSCHEMAS } from "../../openapi/schemas.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";

/** With a part left open, these could refuse a value that the whole schema allows. */
const NEED_THE_WHOLE = [
  "oneOf",
  "not",
  "if",
  "then",
  "else",
  "maxContains",
  "unevaluatedProperties",
  "unevaluatedItems",
];
/** About what a reference or a definition adds when the Company moves it into its components. */
const REFERENCE_SIZE = 60;
/** How far an outline looks for a type, through references and lists. */
const OUTLINE_DEPTH = 4;

/**
 * Makes schemas that stand alone and keep to a size. In a large API nearly every schema leads to every other, so
 * each operation would otherwise carry them all.
 */
export class BoundedSchemas {
  readonly #converter: SchemaConverter;
  /** By what a converted schema has as its `$ref`. */
  readonly #originals = new Map<string, string>();
  readonly #definitions = new Map<string, Json>();
  readonly #sizes = new WeakMap<JsonObject, number>();

  constructor(converter: SchemaConverter) {
    this.#converter = converter;
  }

  /** Each part begins as an outline, and the nearest are filled in while they fit. The top always is. */
  standalone(schema: JsonObject, maxSize: number): JsonObject {
    const root: JsonObject = {};
    const definitions = new Map<string, Json>();
    const parts: [whole: JsonObject, copy: JsonObject][] = [
      [this.#note(this.#converter.convert(schema)) as JsonObject, root],
    ];
    const begin = (whole: Json): Json => {
      if (!isObject(whole)) return whole;
      const copy = this.#outline(whole);
      parts.push([whole, copy]);
      return copy;
    };
    let left = maxSize;
    let isCut = false;
    for (const [whole, copy] of parts) {
      const size = this.#sizeOf(whole);
      if (size > Math.max(left, 0) && copy !== root) {
        isCut = true;
        continue;
      }
      left -= size;
      for (const keyword of Object.keys(copy)) delete copy[keyword];
      Object.assign(copy, mapParts(whole, begin));
      const name = /^#\/\$defs\/(.+)/.exec(textOf(whole.$ref))?.[1];
      if (name && !definitions.has(name)) definitions.set(name, begin(this.#target(whole)));
    }
    if (isCut) for (const [, copy] of parts) loosen(copy);
    return definitions.size > 0 ? { ...root, $defs: Object.fromEntries(definitions) } : root;
  }

  /** What filling in a part adds to its outline. */
  #sizeOf(whole: JsonObject): number {
    let size = this.#sizes.get(whole);
    if (size !== undefined) return size;
    const filled = mapParts(whole, (part) => (isObject(part) ? this.#outline(part) : part));
    size = JSON.stringify(filled).length - JSON.stringify(this.#outline(whole)).length;
    if (whole.$ref) size += 2 * REFERENCE_SIZE;
    this.#sizes.set(whole, size);
    return size;
  }

  /** Only the type, which is what reading a value from a query takes. */
  #outline(whole: Json | undefined, depth = OUTLINE_DEPTH): JsonObject {
    // The gateway refuses members that no schema mentions, so an outline has to say that there are more.
    const open = { additionalProperties: true };
    if (!isObject(whole) || depth === 0) return open;
    const { type, items, prefixItems, allOf, $ref } = whole;
    const [first] = Array.isArray(allOf) ? allOf : [];
    if (type === undefined) return this.#outline($ref ? this.#target(whole) : first, depth - 1);
    if ([type].flat().includes("object")) return { type, ...open };
    return isObject(items) && !prefixItems ? { type, items: this.#outline(items, depth - 1) } : { type };
  }

  #target({ $ref }: JsonObject): Json {
    const pointer = textOf($ref);
    const original = this.#originals.get(pointer);
    if (original && !this.#definitions.has(pointer)) {
      this.#definitions.set(pointer, this.#note(this.#converter.definition(original)));
    }
    return this.#definitions.get(pointer) ?? {};
  }

  #note({ schema, uses }: Converted): Json {
    for (const original of uses) this.#originals.set(this.#converter.pointerTo(original), original);
    return schema;
  }
}

/** A copy of a schema, with each schema directly in it replaced. */
function mapParts(schema: JsonObject, replace: (part: Json) => Json): JsonObject {
  const entries = Object.entries(schema).map(([keyword, value]): [string, Json] => {
    if (SUBSCHEMAS.has(keyword)) return [keyword, Array.isArray(value) ? value.map(replace) : replace(value)];
    if (!SCHEMA_MAPS.has(keyword) || !isObject(value)) return [keyword, value];
    return [keyword, Object.fromEntries(Object.entries(value).map(([name, part]) => [name, replace(part)]))];
  });
  return Object.fromEntries(entries);
}

function loosen(schema: JsonObject): void {
  const losesMembers = schema.then || schema.else || schema.unevaluatedProperties || (schema.oneOf && schema.anyOf);
  if (losesMembers) schema.additionalProperties ??= true;
  if (schema.oneOf) schema.anyOf ??= schema.oneOf;
  for (const keyword of NEED_THE_WHOLE) delete schema[keyword];
}
