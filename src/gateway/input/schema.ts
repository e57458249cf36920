import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { withUsablePatterns } from "./patterns.ts";
import { formsOf, propertiesOf } from "./shapes.ts";
import { NO_SUCH_MEMBER, Validator } from "./validator.ts";

type Issue = StandardSchemaV1.Issue;
type OutputSchema = StandardSchemaV1 & StandardJSONSchemaV1;
export type InputSchema = StandardSchemaV1<unknown, JsonObject> & StandardJSONSchemaV1<unknown, JsonObject>;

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
  let validator: Validator | undefined;
  return {
    "~standard": {
      version: 1,
      vendor: "papaver",
      jsonSchema: { input: () => published, output: () => published },
      validate(input) {
        if (!isObject(input)) return { issues: [{ message: "It must be an object." }] };
        validator ??= new Validator(whole());
        const issues = validator.issuesOf(input);
        if (issues.length > 0) return { issues };
        const [stray] = strays(validator, input, [validator.root], []);
        if (stray) return { issues: [stray] };
        const message = objection(input);
        return message === undefined ? { value: input } : { issues: [{ message }] };
      },
    },
  };
}

/**
 * Describes an answer without promising it. The upstream may stray from its description, and a client that held the
 * answer to the schema would take a call that worked for a failure.
 */
export function outputSchema({ $defs, ...usual }: JsonObject): OutputSchema {
  const anyOf = [usual, { description: "Any other answer of the API is passed on too." }];
  const published = withUsablePatterns({ anyOf, ...($defs && { $defs }) }) as JsonObject;
  const jsonSchema = { input: () => published, output: () => published };
  return { "~standard": { version: 1, vendor: "papaver", jsonSchema, validate: (value) => ({ value }) } };
}

/** JSON Schema lets through what it does not mention, and an upstream may well store it. */
function* strays(validator: Validator, value: Json, schemas: Json[], path: string[]): Generator<Issue> {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    yield { path, message: "It is too large to be passed on exactly." };
  }
  if (typeof value !== "object" || value === null) return;
  const forms = formsOf(schemas, validator.root, (alternative) => validator.issuesOf(value, alternative).length === 0);
  const unevaluated = forms.flatMap((form) => (isObject(value) ? (form.unevaluatedProperties ?? []) : []));
  const listsMembers = isObject(value) && forms.some((form) => form.properties || form.patternProperties);
  for (const [name, member] of Object.entries(value)) {
    const at = [...path, name];
    const own = forms.flatMap((form) => (isObject(value) ? memberSchemas(form, name) : itemSchemas(form, +name)));
    const rest = own.length === 0 ? unevaluated : [];
    if (rest.includes(false) || (listsMembers && own.length + rest.length === 0)) {
      yield { path: at, message: NO_SUCH_MEMBER };
    }
    for (const issue of rest.filter(isObject).flatMap((schema) => validator.issuesOf(member, schema))) {
      yield { ...issue, path: [...at, ...(issue.path ?? [])] };
    }
    yield* strays(validator, member, [...own, ...rest], at);
  }
}

function memberSchemas(form: JsonObject, name: string): Json[] {
  const named = Object.hasOwn(propertiesOf(form), name) ? [propertiesOf(form)[name] ?? {}] : [];
  const matched = Object.entries(isObject(form.patternProperties) ? form.patternProperties : {})
    .filter(([pattern]) => new RegExp(pattern, "u").test(name))
    .map(([, schema]) => schema);
  const others = form.additionalProperties;
  return named.length + matched.length === 0 && others ? [others] : [...named, ...matched];
}

function itemSchemas({ prefixItems, items }: JsonObject, index: number): Json[] {
  const [positional] = [prefixItems, items].filter(Array.isArray);
  return [positional?.[index] ?? items ?? {}];
}
