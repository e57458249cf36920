import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { SchemaValidateFunction } from "ajv";
import { Ajv2020, type ErrorObject } from "ajv/dist/2020.js";
import formats from "ajv-formats";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { withUsablePatterns } from "./patterns.ts";
import { referentOf, untieSubtypes } from "./shapes.ts";

export const NO_SUCH_MEMBER = "There is no such member.";
const TYPES = new Set<Json>(["null", "boolean", "integer", "number", "string", "array", "object"]);
/** They assert nothing here, and Ajv would act on them or refuse the schema. */
const IGNORED = new Set(["id", "$id", "$schema", "$anchor", "$async", "nullable"]);

/** Judges values by a schema or any part of it. A definition is compiled once a value reaches it, as there may be thousands. */
export class Validator {
  readonly root: JsonObject;
  readonly #ajv = new Ajv2020({
    ...{ strict: false, meta: false, validateSchema: false, logger: false },
    ...{ ownProperties: true, multipleOfPrecision: 6 },
  });

  constructor(schema: JsonObject) {
    formats.default(this.#ajv, { keywords: false });
    const follow: SchemaValidateFunction = ($ref: string, value: Json, _parent, context) => {
      const referent = referentOf({ $ref }, this.root);
      const validate = this.#ajv.compile(isObject(referent) ? referent : referent !== false);
      const isValid = validate(value, context);
      follow.errors = validate.errors ?? [];
      return isValid;
    };
    // The last two cannot see through such a reference, and would refuse what it allows.
    for (const keyword of ["$ref", "unevaluatedProperties", "unevaluatedItems"]) this.#ajv.removeKeyword(keyword);
    this.#ajv.addKeyword({ keyword: "$ref", schemaType: "string", validate: follow });
    const usable = withUsablePatterns(schema, (keyword, value) => this.#isUsable(keyword, value));
    this.root = untieSubtypes(usable as JsonObject);
  }

  issuesOf(value: Json, part: JsonObject = this.root): StandardSchemaV1.Issue[] {
    const validate = this.#ajv.compile(part);
    return validate(value) ? [] : (validate.errors ?? []).map(toIssue);
  }

  /** Descriptions have slips such as `required: true` on a member, which must not put the operation out of use. */
  #isUsable(keyword: string, value: Json): boolean {
    if (keyword === "type") return [value].flat().every((type) => TYPES.has(type));
    if (keyword === "enum") return Array.isArray(value) && value.length > 0;
    const definition = this.#ajv.getKeyword(keyword);
    const types: string[] = typeof definition === "object" ? definition.schemaType : [];
    const type = Array.isArray(value) ? "array" : value === null ? "null" : typeof value;
    return !IGNORED.has(keyword) && (types.length === 0 || types.includes(type));
  }
}

function toIssue({ instancePath, keyword, params, message }: ErrorObject): StandardSchemaV1.Issue {
  const tokens = instancePath.split("/").slice(1);
  const path = tokens.map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
  if (keyword === "additionalProperties")
    return { path: [...path, params.additionalProperty], message: NO_SUCH_MEMBER };
  if (keyword === "enum") return { path, message: `It must be one of ${JSON.stringify(params.allowedValues)}.` };
  if (keyword === "const") return { path, message: `It must be ${JSON.stringify(params.allowedValue)}.` };
  return { path, message: keyword === "false schema" ? NO_SUCH_MEMBER : `It ${message}.` };
}
