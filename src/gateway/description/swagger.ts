import { keywordOf, textOf } from "../../openapi/names.ts";
import { Unusable } from "../../openapi/references.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { type Declared, parametersOf, type Source } from "./declared.ts";

// Swagger 2.0 is converted one operation at a time, after its references are followed. So it does not matter which
// file a part is in, and schemas stay where their references point.

const FORM = "application/x-www-form-urlencoded";
const MULTIPART = "multipart/form-data";
const NOT_OF_SCHEMA = ["name", "in", "required", "description", "collectionFormat", "allowEmptyValue"];
const STYLES = new Map<string, JsonObject>([
  ["csv", { style: "form", explode: false }],
  ["ssv", { style: "spaceDelimited", explode: false }],
  ["tsv", { style: "tabDelimited", explode: false }],
  ["pipes", { style: "pipeDelimited", explode: false }],
  ["multi", { style: "form", explode: true }],
]);

/** What is missing is that of the description's own URL. Of several schemes, https comes first. */
export function upgradeServers({ host, basePath, schemes }: JsonObject, url: string): Json[] {
  const own = url.startsWith("http") ? new URL(url) : undefined;
  const path = textOf(basePath).replace(/^\/*/, "/");
  const authority = textOf(host).replace(/^https?:\/\/|\/$/g, "") || own?.host;
  if (!authority) return [{ url: path }];
  const listed = ["https", "http"].filter((scheme) => [schemes].flat().map(keywordOf).includes(scheme));
  const usable = listed.length > 0 ? listed : [own?.protocol.slice(0, -1) ?? "https"];
  return usable.map((scheme) => ({ url: `${scheme}://${authority}${path === "/" ? "" : path}` }));
}

export function upgradeScheme(scheme: JsonObject): JsonObject {
  if (scheme.type === "basic") return { type: "http", scheme: "basic" };
  return scheme.type === "oauth2" ? { type: "oauth2", flows: { only: { scopes: scheme.scopes ?? {} } } } : scheme;
}

/** Gives a path item of OpenAPI 3 with this one operation. */
export function upgradeOperation(source: Source, declared: Declared): JsonObject {
  const { operation, method } = declared;
  const keyed = parametersOf(source, declared).map(
    (each) => [`${keywordOf(each.in)} ${textOf(each.name)}`, each] as const,
  );
  const all = [...new Map(keyed).values()];
  const body = all.findLast((each) => keywordOf(each.in) === "body");
  const fields = all.filter((each) => keywordOf(each.in) === "formdata");
  const parameters = all.filter((each) => !["body", "formdata"].includes(keywordOf(each.in))).map(upgradeParameter);
  const consumes = [operation.consumes ?? source.root.consumes].flat().map(textOf).filter(Boolean);
  const requestBody = body ? upgradeBody(body, consumes) : fields.length > 0 ? upgradeForm(fields, consumes) : null;
  return { [method]: { ...operation, parameters, requestBody } };
}

function upgradeParameter(parameter: JsonObject): JsonObject {
  const style = styleOf(parameter);
  if (keywordOf(parameter.in) === "query") return { ...parameter, ...style, schema: schemaOf(parameter) };
  if (style && style !== STYLES.get("csv")) {
    throw new Unusable(`its parameter ${printable(textOf(parameter.name), 60)} is a list that commas do not separate`);
  }
  return { ...parameter, schema: schemaOf(parameter) };
}

function upgradeBody({ schema = {}, required = false }: JsonObject, consumes: string[]): JsonObject {
  const types = consumes.length > 0 ? consumes : ["application/json"];
  return { required, content: Object.fromEntries(types.map((type) => [type, { schema }])) };
}

function upgradeForm(fields: JsonObject[], consumes: string[]): JsonObject {
  const takes = (type: string): boolean => consumes.some((each) => keywordOf(each).startsWith(type));
  const isMultipart = fields.some(({ type }) => type === "file") || (takes(MULTIPART) && !takes(FORM));
  const byName = (read: (field: JsonObject) => Json): JsonObject =>
    Object.fromEntries(fields.map((field) => [textOf(field.name), read(field)]));
  const required = fields.filter((field) => field.required === true).map(({ name }) => textOf(name));
  const properties = byName((field) => ({ ...schemaOf(field), description: field.description ?? null }));
  const schema = { type: "object", properties, required, additionalProperties: false };
  const media = { schema, encoding: byName((field) => styleOf(field) ?? {}) };
  return { required: required.length > 0, content: { [isMultipart ? MULTIPART : FORM]: media } };
}

function styleOf({ type, collectionFormat }: JsonObject): JsonObject | undefined {
  if (keywordOf(type) !== "array") return undefined;
  const style = STYLES.get(keywordOf(collectionFormat ?? "csv"));
  if (!style) throw new Unusable(`the collectionFormat ${printable(textOf(collectionFormat), 20)} is unknown`);
  return style;
}

/** Swagger has a parameter's schema among its other members, though some write `schema` all the same. */
function schemaOf(parameter: JsonObject): JsonObject {
  if (parameter.type === "file") return { type: "string", format: "binary" };
  if (parameter.type === undefined && isObject(parameter.schema)) return parameter.schema;
  return Object.fromEntries(Object.entries(parameter).filter(([key]) => !NOT_OF_SCHEMA.includes(key)));
}
