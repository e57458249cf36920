import { misconfigured } from "../../protocol/errors.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import type { Definition } from "../actions/definition.ts";
import { findReferent } from "../actions/references.ts";

/** One member of an action's input, and where an HTTP request carries it. */
export interface Field {
  name: string;
  place: "path" | "query" | "body";
  required: boolean;
  schema: Json;
  /** The JSON types that it may have, and that its items may have. A URL's text is read by them. */
  types: ReadonlySet<string>;
  itemTypes: ReadonlySet<string>;
}

export function hasBody({ method }: Definition): boolean {
  return method !== "GET" && method !== "DELETE";
}

export function fieldsOf(action: Definition): Field[] {
  const root = action.inputSchema;
  return Object.entries(root.properties ?? {}).map(([name, schema]): Field => {
    const place = action.path.parameters.includes(name) ? "path" : hasBody(action) ? "body" : "query";
    const forms = alternatives(schema, root);
    const types = typesOf(forms);
    const itemTypes = typesOf(forms.flatMap((form) => alternatives(form.items, root)));
    const isNested = types.has("object") || itemTypes.has("object") || itemTypes.has("array");
    if (place !== "body" && (isNested || (place === "path" && types.has("array")))) {
      throw misconfigured(`The action "${action.name}" cannot carry ${name} in its ${place}. Put it in a POST's body.`);
    }
    const required = place === "path" || (Array.isArray(root.required) && root.required.includes(name));
    return { name, place, required, schema, types, itemTypes };
  });
}

/** The plain schemas that a schema may stand for, through references and unions. */
function alternatives(schema: Json | undefined, root: JsonObject, seen = new Set<Json>()): JsonObject[] {
  if (!isObject(schema) || seen.has(schema)) return [];
  seen.add(schema);
  const target = schema.$ref === "#" ? root : findReferent(root, schema.$ref)?.definition;
  const parts = [target, schema.anyOf, schema.oneOf, schema.allOf].flat();
  return [schema, ...parts.flatMap((part) => alternatives(part, root, seen))];
}

function typesOf(forms: JsonObject[]): Set<string> {
  return new Set(
    forms.flatMap((form) => {
      const literals = [form.const, form.enum].flat().filter((value) => value !== undefined && value !== null);
      if (literals.length === 0) return [form.type ?? []].flat().map(String);
      // A few words, as in "all" or a number, must not make every text a string.
      return literals.map((value) => typeof value).filter((type) => type !== "string");
    }),
  );
}
