import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { parseJsonBody } from "../http/body.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Field } from "./fields.ts";

/** Gathers an action's input from path, query and body. Its schema judges the result. */
export function gatherInput(
  exchange: Exchange,
  fields: readonly Field[],
  pathParameters: ReadonlyMap<string, string>,
  body: Uint8Array | undefined,
): JsonObject {
  const sent = body?.length ? parseJsonBody(exchange, body, "call") : {};
  if (!isObject(sent)) throw invalidRequest("call", "The body must be a JSON object.");
  if (fields.some(({ place }) => place === "query")) checkEncoding(exchange.url.search);
  const input = new Map(Object.entries(sent));
  for (const field of fields) {
    if (field.place === "body") continue;
    const value =
      field.place === "path" ? fromPath(field, pathParameters) : fromQuery(field, exchange.url.searchParams);
    if (input.has(field.name) && input.get(field.name) !== value) {
      throw invalidRequest("call", `${field.name} has one value in the path and another in the body.`);
    }
    if (value !== undefined) input.set(field.name, value);
  }
  return Object.fromEntries(input);
}

/** `URLSearchParams` would put U+FFFD in place of such bytes, and the action would get text that was never sent. */
function checkEncoding(query: string): void {
  try {
    for (const escapes of query.match(/(%[0-9a-f]{2})+/gi) ?? []) decodeURIComponent(escapes);
  } catch {
    throw invalidRequest("call", "The query is not percent-encoded UTF-8.");
  }
}

function fromPath({ name, types }: Field, parameters: ReadonlyMap<string, string>): Json {
  try {
    return fromText(decodeURIComponent(parameters.get(name) ?? ""), types);
  } catch {
    throw invalidRequest("call", `${name} in the path is not percent-encoded UTF-8.`);
  }
}

function fromQuery({ name, types, itemTypes, required }: Field, query: URLSearchParams): Json | undefined {
  const texts = query.getAll(name);
  const [first] = texts;
  // A query has no way to write an empty list.
  if (first === undefined) return required && types.has("array") ? [] : undefined;
  if (types.has("array")) return texts.map((text) => fromText(text, itemTypes));
  if (texts.length > 1) throw invalidRequest("call", `${name} was sent more than once.`);
  return fromText(first, types);
}

/** Text that fits no allowed type stays text, so that the schema's own message explains what is wrong. */
function fromText(text: string, types: ReadonlySet<string>): Json {
  if (types.has("string")) return text;
  if (types.has("boolean") && (text === "true" || text === "false")) return text === "true";
  const isNumber = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) && Number.isFinite(Number(text));
  return isNumber && (types.has("number") || types.has("integer")) ? Number(text) : text;
}
