import { dereference, type OutputUnit, type Schema, validate } from "@cfworker/json-schema";
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { withUsablePatterns } from "./patterns.ts";
import { formsOf, propertiesOf, untieSubtypes } from "./shapes.ts";

type Issue = StandardSchemaV1.Issue;
export type InputSchema = StandardSchemaV1<unknown, JsonObject> & StandardJSONSchemaV1<unknown, JsonObject>;

/** These only say that a part is wrong, and that part's own error follows. */
const WRAPPERS = new Set(["$ref", "properties", "additionalProperties", "items", "prefixItems", "allOf"]);

/**
 * A JSON Schema as an action's input. `described` is published, and `whole` judges: it is made at the first call, which
 * most operations of a large API never get. `objection` has the last word on an input that fits.
 */
export function inputSchema(
  described: JsonObject,
  objection: (input: JsonObject) => string | undefined,
  whole: () => JsonObject = () => described,
): InputSchema {
  const published = { additionalProperties: false, ...(withUsablePatterns(described) as JsonObject) };
  // A schema that the validator cannot read stops start-up.
  dereference(published as Schema);
  let issuesOf: ((input: JsonObject) => Issue[]) | undefined;
  return {
    "~standard": {
      version: 1,
      vendor: "papaver",
      jsonSchema: { input: () => published, output: () => published },
      validate(input) {
        if (!isObject(input)) return { issues: [{ message: "It must be an object." }] };
        issuesOf ??= validatorOf(untieSubtypes(withUsablePatterns(whole()) as JsonObject));
        const issues = issuesOf(input);
        if (issues.length > 0) return { issues };
        const message = objection(input);
        return message === undefined ? { value: input } : { issues: [{ message }] };
      },
    },
  };
}

function validatorOf(root: JsonObject): (input: JsonObject) => Issue[] {
  const lookup = dereference(root as Schema);
  const errorsOf = (value: Json, schema: JsonObject): OutputUnit[] =>
    validate(value, schema as Schema, "2020-12", lookup).errors;

  /** JSON Schema lets through what it does not mention, and an upstream may well store it. */
  function* strays(value: Json, schemas: (Json | undefined)[], path: string[]): Generator<Issue> {
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      yield { path, message: "It is too large to be passed on exactly." };
    }
    if (typeof value !== "object" || value === null) return;
    const forms = formsOf(schemas, root, (alternative) => errorsOf(value, alternative).length === 0);
    const isClosed = isObject(value) && forms.some((form) => form.properties || form.patternProperties);
    for (const [name, member] of Object.entries(value)) {
      const own = forms.flatMap((form) => (isObject(value) ? memberSchemas(form, name) : itemSchemas(form, +name)));
      if (isClosed && own.length === 0) yield { path: [...path, name], message: "There is no such member." };
      else yield* strays(member, own, [...path, name]);
    }
  }

  return (input) => {
    const errors = errorsOf(input, root);
    const causes = errors.filter(({ keyword }) => !WRAPPERS.has(keyword));
    if (errors.length > 0) return (causes.length > 0 ? causes : errors).map(toIssue);
    const [stray] = strays(input, [root], []);
    return stray ? [stray] : [];
  };
}

function memberSchemas(form: JsonObject, name: string): Json[] {
  const named = Object.hasOwn(propertiesOf(form), name) ? [propertiesOf(form)[name] ?? {}] : [];
  const matched = Object.entries(isObject(form.patternProperties) ? form.patternProperties : {})
    .filter(([pattern]) => new RegExp(pattern, "u").test(name))
    .map(([, schema]) => schema);
  const others = form.additionalProperties ?? form.unevaluatedProperties;
  return named.length + matched.length === 0 && others ? [others] : [...named, ...matched];
}

function itemSchemas({ prefixItems, items }: JsonObject, index: number): Json[] {
  const [positional] = [prefixItems, items].filter(Array.isArray);
  return [positional?.[index] ?? items ?? {}];
}

function toIssue({ instanceLocation, keyword, error }: OutputUnit): Issue {
  const tokens = instanceLocation.split("/").slice(1);
  const path = tokens.map((token) => decodeURIComponent(token).replaceAll("~1", "/").replaceAll("~0", "~"));
  return { path, message: keyword === "false" ? "There is no such member." : error };
}
