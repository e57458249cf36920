import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { essenceOf, printable } from "../protocol/text.ts";
import { keywordOf, textOf } from "./names.ts";
import { type References, Unusable } from "./references.ts";
import type { SchemaConverter } from "./schemas.ts";

/** Set by the Agent's code or by HTTP itself. A model is never offered them, and cannot set them. */
const RESERVED_HEADER =
  /^(poppy-.*|authorization|dpop|signature.*|idempotency-key|cookie|host|accept(-encoding)?|content-.*|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|proxy-.*|forwarded|x-forwarded-.*|x-(http-)?method(-override)?)$/i;

const JSON_TYPE = /^application\/([\w.-]+\+)?json$|^(application|\*)\/\*(\+json)?$/;

const BODY_ENCODINGS = [
  ["json", JSON_TYPE],
  ["form", /^application\/x-www-form-urlencoded$/],
  ["multipart", /^multipart\/form-data$/],
  ["text", /^text\/[\w.+-]+$/],
] as const;

export interface Style {
  /** An OpenAPI style, or `"json"` for a parameter whose `content` is JSON. */
  style: string;
  explode: boolean;
  allowReserved?: boolean;
}

const AS_JSON: Style = { style: "json", explode: false };

export interface Parameter extends Style {
  /** Its name in the tool's input. */
  argument: string;
  name: string;
  place: "path" | "query" | "header";
  required: boolean;
}

export interface Body {
  encoding: (typeof BODY_ENCODINGS)[number][0];
  mediaType: string;
  required: boolean;
  /** The argument that holds the whole body. Without it, each argument that is no parameter is a member of the body. */
  argument: string | undefined;
  /** Of the form fields that have one. */
  styles: ReadonlyMap<string, Style>;
}

/** How one flat object of arguments maps onto a request. `schema` still has the description's own dialect. */
export interface Inputs {
  parameters: Parameter[];
  body: Body | undefined;
  schema: JsonObject;
}

interface Reader {
  references: References;
  schemas: SchemaConverter;
}

/** The arguments gathered so far. */
class Arguments {
  readonly properties = new Map<string, Json>();
  readonly required: string[] = [];

  add(name: string, prefix: string, schema: Json, required: boolean): string {
    let argument = name;
    while (this.properties.has(argument)) argument = `${prefix}_${argument}`;
    this.properties.set(argument, schema);
    if (required) this.required.push(argument);
    return argument;
  }
}

export function readInputs(
  reader: Reader,
  path: string,
  item: JsonObject,
  operation: JsonObject,
  takesBody: boolean,
): Inputs {
  const found = new Arguments();
  const parameters = declaredParameters(reader, path, item, operation).flatMap((each) => readParameter(each, found));
  const content = takesBody && operation.requestBody ? reader.references.follow(operation.requestBody) : undefined;
  const { body, others = false } = content ? readBody(reader, content, found) : {};
  const { properties, required } = found;
  const schema = { type: "object", properties: Object.fromEntries(properties), required };
  return { parameters, body, schema: others === true ? schema : { ...schema, additionalProperties: others } };
}

/** An operation's parameter replaces the path's of the same name. One that only the path's template has is added. */
function declaredParameters(
  { references }: Reader,
  path: string,
  item: JsonObject,
  operation: JsonObject,
): JsonObject[] {
  const inTemplate = [...path.matchAll(/\{([^{}]+)\}/g)].map(([, name = ""]) => name);
  const declared = [item.parameters, operation.parameters]
    .flatMap((list) => references.list(list))
    .map((each) => references.follow(each))
    .map((each): JsonObject => ({ ...each, in: keywordOf(each.in) }))
    .filter((each) => each.in !== "path" || inTemplate.includes(textOf(each.name)));
  const implied = inTemplate.map((name): JsonObject => ({ name, in: "path", schema: { type: "string" } }));
  return [...new Map([...implied, ...declared].map((each) => [identityOf(each), each])).values()];
}

function identityOf({ in: place, name }: JsonObject): string {
  return `${textOf(place)} ${place === "header" ? textOf(name).toLowerCase() : textOf(name)}`;
}

function readParameter(parameter: JsonObject, found: Arguments): Parameter[] {
  const { name, in: place, description, content } = parameter;
  const required = place === "path" || parameter.required === true;
  if (typeof name !== "string") return [];
  if (place === "header" && (RESERVED_HEADER.test(name) || !/^[\w!#$%&'*+.^`|~-]+$/.test(name))) return [];
  if (place !== "path" && place !== "query" && place !== "header") {
    if (required) throw new Unusable(`it needs the ${printable(textOf(place), 20)} parameter ${printable(name, 60)}`);
    return [];
  }
  const [type, media] = Object.entries(isObject(content) ? content : {})[0] ?? [""];
  const own = isObject(media) ? media.schema : parameter.schema;
  const schema = { ...(isObject(own) && own), ...(typeof description === "string" && { description }) };
  const style = JSON_TYPE.test(essenceOf(type)) ? AS_JSON : styleOf(parameter, place === "query" ? "form" : "simple");
  return [{ argument: found.add(name, place, schema, required), name, place, required, ...style }];
}

function styleOf(declared: JsonObject, usual: string): Style {
  const style = typeof declared.style === "string" ? declared.style : usual;
  const explode = typeof declared.explode === "boolean" ? declared.explode : style === "form";
  return { style, explode, ...(declared.allowReserved === true && { allowReserved: true }) };
}

/** An Encoding Object's style beats its `contentType`. */
function fieldStyleOf(field: JsonObject): Style | undefined {
  if (["style", "explode", "allowReserved"].some((name) => name in field)) return styleOf(field, "form");
  return JSON_TYPE.test(essenceOf(textOf(field.contentType))) ? AS_JSON : undefined;
}

function readBody(
  { references, schemas }: Reader,
  requestBody: JsonObject,
  found: Arguments,
): { body?: Body; others?: Json } {
  const required = requestBody.required === true;
  const offered = Object.entries(references.follow(requestBody.content));
  const [choice] = BODY_ENCODINGS.flatMap(([encoding, pattern]) =>
    offered
      .map(([type, media]) => ({ encoding, type: essenceOf(type), media }))
      .filter(({ type }) => pattern.test(type)),
  );
  if (!choice) {
    if (offered.length === 0) return {};
    throw new Unusable(
      `its body is ${printable(offered[0]?.[0] ?? "", 60)}, and only JSON, forms and text can be sent`,
    );
  }

  const { encoding, type, media } = choice;
  const { schema = {}, encoding: fields } = references.follow(media);
  const styles = new Map<string, Style>();
  for (const [name, field] of Object.entries(isObject(fields) ? fields : {})) {
    const style = isObject(field) && fieldStyleOf(field);
    if (style) styles.set(name, style);
  }
  const body = { encoding, mediaType: type.includes("*") ? "application/json" : type, required, styles };
  const members = encoding === "text" ? undefined : schemas.membersOf(schema);
  const inputs = [...(members?.properties ?? [])].filter(([, each]) => !schemas.isSentByServer(each));
  if (!members || inputs.length === 0 || inputs.some(([name]) => found.properties.has(name))) {
    return { body: { ...body, argument: found.add("body", "request", schema, required) } };
  }
  for (const [name, each] of inputs) found.add(name, "body", each, members.required.has(name));
  return { body: { ...body, argument: undefined }, others: members.others ?? true };
}
