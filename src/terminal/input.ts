import type { Json, JsonObject, Tool } from "papaver/agent";
import { messageOf, PapaverError } from "../protocol/errors.ts";
import { isObject, parseJson } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import { membersOf, typeOf, typesOf, variantsOf } from "./schemas.ts";

const MAX_DEPTH = 64;

function wrong(message: string): PapaverError {
  return new PapaverError("invalid_argument", message);
}

/** Reads a tool's whole input. `source` says where it came from. */
export function readJsonInput(text: string, source: string): JsonObject {
  const value = readJson(text, source);
  if (isObject(value)) return value;
  throw wrong(`${source} must be a JSON object, such as {"name": "value"}.`);
}

/** Adds `name=value` pairs to an input, each read as the type that the tool's schema gives that name. */
export function withPairs(tool: Tool | undefined, base: JsonObject, pairs: readonly string[]): JsonObject {
  const root = tool?.inputSchema ?? {};
  const members = membersOf(root);
  const input = new Map(Object.entries(base));
  for (const [name, group] of Map.groupBy(pairs.map(splitPair), (pair) => pair.name)) {
    const schema = members.get(name)?.schema ?? (members.size === 0 || root.additionalProperties);
    if (!schema) throw wrong(`${tool?.name} takes no "${printable(name)}". It takes ${listed([...members.keys()])}.`);
    const texts = group.map(({ text }) => text);
    input.set(name, readMember(name, texts, schema, root));
  }
  const missing = [...members].filter(([name, { isRequired }]) => isRequired && !input.has(name));
  if (missing.length > 0) throw wrong(`${tool?.name} needs ${listed(missing.map(([name]) => name))}.`);
  return Object.fromEntries(input);
}

function listed(names: string[]): string {
  return printable(names.join(", "), 500);
}

function splitPair(pair: string): { name: string; text: string } {
  const at = pair.indexOf("=");
  if (at < 1) throw wrong(`"${printable(pair)}" is not name=value. For JSON, use --input.`);
  return { name: pair.slice(0, at), text: pair.slice(at + 1) };
}

/** A list is JSON, or else its name is given once for each item. */
function readMember(name: string, texts: string[], schema: Json, root: JsonObject): Json {
  const [first = ""] = texts;
  const types = typesOf(schema, root);
  const isOne = texts.length === 1;
  if (!types.includes("array")) {
    if (isOne) return readValue(name, first, types);
    throw wrong(`${name} is given ${texts.length} times, and takes one value.`);
  }
  if (isOne && (/^\s*\[/.test(first) || types.includes("string") || (first === "null" && types.includes("null")))) {
    return readValue(name, first, types);
  }
  const itemTypes = variantsOf(schema, root).flatMap(({ items }) => typesOf(items, root));
  return texts.map((text) => readValue(`Each ${name}`, text, itemTypes));
}

/** Where text is allowed, text it stays, so that an ID of digits does not turn into a number. */
function readValue(name: string, text: string, types: string[]): Json {
  if (types.length === 0 || types.includes("string")) return text;
  const expected = `${name} must be of type ${printable(types.join(" or "))}`;
  if (!/^\s*([[{]|-?\d|true|false|null)/.test(text)) throw wrong(`${expected}, not "${printable(text)}".`);
  const value = readJson(text, `${expected}, and "${printable(text)}"`);
  if (types.includes(typeOf(value)) || (types.includes("integer") && Number.isInteger(value))) return value;
  throw wrong(`${expected}, not "${printable(text)}".`);
}

function readJson(text: string, source: string): Json {
  try {
    const value = parseJson(text, { maxDepth: MAX_DEPTH, strict: true });
    refuseRounded(value);
    return value;
  } catch (error) {
    throw wrong(`${source} ${messageOf(error)}.`);
  }
}

/** Such a number may be an ID, and rounded it would be another's. */
function refuseRounded(value: Json): void {
  if (Number.isInteger(value) && !Number.isSafeInteger(value))
    throw new Error("has a number too large to send exactly");
  if (typeof value === "object" && value) Object.values(value).forEach(refuseRounded);
}
