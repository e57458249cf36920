import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { findReferent, mapReferences } from "../actions/references.ts";

const text = { type: "string" };

const STANDARD_SCHEMAS: JsonObject = {
  Error: { type: "object", properties: { error: text, error_description: text } },
  Operation: {
    type: "object",
    description: "Terms to approve. Send the same request again with the approval in the Poppy-Approval header.",
    required: ["operation_id", "revision", "terms", "expires_at"],
    properties: {
      operation_id: text,
      revision: text,
      summary: text,
      terms: { type: "object" },
      expires_at: { ...text, format: "date-time" },
    },
  },
};

export function reference(name: string): JsonObject {
  return { $ref: `#/components/schemas/${name}` };
}

/** The description's shared schemas. In it `#` is the whole document, so an action's own definitions must move here. */
export class Components {
  readonly schemas: JsonObject = { ...STANDARD_SCHEMAS };

  /** Gives `root` with its references pointing into the components, under names that begin with `prefix`. */
  adopt(prefix: string, root: JsonObject): JsonObject {
    const { $defs, ...schema } = root;
    const definitions = Object.entries(isObject($defs) ? $defs : {});
    const names = new Map(
      definitions.map(([name], index) => [name, `${prefix}.${/^[a-z_][\w-]*$/i.test(name) ? name : index}`]),
    );
    let refersToRoot = false;

    const relocate = (pointer: string): string => {
      const referent = findReferent(root, pointer);
      if (referent) return `#/components/schemas/${names.get(referent.name)}${referent.rest}`;
      refersToRoot = true;
      return `#/components/schemas/${prefix}${pointer.slice(1)}`;
    };
    const rewrite = (value: Json): Json => mapReferences(value, relocate);

    for (const [name, definition] of definitions) this.schemas[names.get(name) ?? name] = rewrite(definition);
    const adopted = rewrite(schema) as JsonObject;
    if (refersToRoot) this.schemas[prefix] = adopted;
    return adopted;
  }
}
