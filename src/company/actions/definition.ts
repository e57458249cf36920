import { messageOf, misconfigured } from "../../protocol/errors.ts";
import { isObject, type JsonObject, toJson } from "../../protocol/json.ts";
import { PathTemplate } from "../http/path-template.ts";
import type { Action, ActionOptions, Call, Operation, Schema } from "./action.ts";
import { findReferent } from "./references.ts";

type Options = Omit<ActionOptions<unknown, unknown, readonly string[], object, unknown>, "run"> & {
  run(call: Call<unknown, readonly string[]> & { operation?: Operation<object, unknown> }): unknown;
};

/** An action as the pipeline sees it. */
export interface Definition extends Omit<Options, keyof Action>, Action {
  method: string;
  path: PathTemplate;
  inputSchema: JsonObject;
  outputSchema: JsonObject | undefined;
}

const HTTP = /^(GET|POST|PUT|PATCH|DELETE) ((?:\/(?:(?!\.\.?(?:\/|$))[\w.~:-]+|\{\w+\}))+)$/;
const NO_INPUT = { type: "object", properties: {} };

export function defineAction(options: Options): Definition {
  const { name, description, http, scopes = [], propose } = options;
  if (typeof name !== "string" || !/^[\w-]{1,64}$/.test(name)) {
    throw misconfigured(`An action's name must be up to 64 letters, digits, _ or -, not "${name}".`);
  }
  const mistake = (problem: string): Error => misconfigured(`The action "${name}" ${problem}.`);
  const [, method, template] = HTTP.exec(http) ?? [];
  if (!method || !template) throw mistake(`needs http in the form "PATCH /orders/{order_id}", not "${http}"`);
  if (!description) throw mistake("needs a description");
  if (!Array.isArray(scopes)) throw mistake("needs its scopes in a list");
  if (typeof options.run !== "function") throw mistake("needs a run function");
  for (const hook of ["propose", "decline", "recover"] as const) {
    if (!["function", "undefined"].includes(typeof options[hook])) throw mistake(`needs ${hook} to be a function`);
  }
  if (propose && method === "GET") throw mistake("has propose, so it changes something and cannot use GET");
  if (!propose && (options.recover || options.decline)) throw mistake("can have recover or decline only with propose");
  if (options.confirm && !(propose && scopes.length > 0))
    throw mistake("can have confirm only with propose and a scope");

  const path = new PathTemplate(template);
  const repeated = path.parameters.find((parameter, index) => path.parameters.indexOf(parameter) !== index);
  if (repeated) throw mistake(`has {${repeated}} twice in its path`);
  const inputSchema = describe(options.input, "input", mistake) ?? NO_INPUT;
  const outputSchema = describe(options.output, "output", mistake);
  const properties = inputSchema.type === "object" ? (inputSchema.properties ?? {}) : undefined;
  if (!isObject(properties)) throw mistake("needs an object schema as its input");
  const missing = path.parameters.find((parameter) => !Object.hasOwn(properties, parameter));
  if (missing) throw mistake(`has {${missing}} in its path, but not in its input`);
  return { ...options, scopes, needsApproval: !!propose, method, path, inputSchema, outputSchema };
}

export function definitionOf(action: Action): Definition {
  if (!isObject(action) || !("inputSchema" in action)) throw misconfigured("Each of actions must come from action().");
  return action as unknown as Definition;
}

function describe(
  schema: Schema | undefined,
  side: "input" | "output",
  mistake: (problem: string) => Error,
): JsonObject | undefined {
  if (!schema) return undefined;
  const converter = schema["~standard"]?.jsonSchema;
  if (!converter) throw mistake(`needs an ${side} schema that supports Standard JSON Schema, such as one of Zod 4`);
  try {
    const { $schema, ...described } = toJson(converter[side]({ target: "draft-2020-12" })) as JsonObject;
    // A schema with an ID of its own is described as a reference to its definition.
    const { $ref, ...rest } = described;
    const own = findReferent(described, $ref);
    return isObject(own?.definition) && own.rest === "" ? { ...own.definition, ...rest } : described;
  } catch (error) {
    throw mistake(`has an ${side} that JSON Schema cannot describe: ${messageOf(error)}`);
  }
}
