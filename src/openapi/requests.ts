import { randomId } from "../protocol/ids.ts";
import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { printable } from "../protocol/text.ts";
import type { Endpoint } from "./description.ts";
import type { Body, Parameter, Style } from "./inputs.ts";

/** The arguments cannot be put into a request. */
export class BadArguments extends Error {}

/** A request without the protocol's headers. It is plain JSON, so it can be stored and sent again unchanged. */
export interface ApiRequest {
  method: string;
  url: string;
  headers: Record<string, string>;
  body?: string;
}

/** The last is no style of OpenAPI 3, and stands for Swagger's `tsv`. */
const DELIMITERS: Record<string, string> = { spaceDelimited: "%20", pipeDelimited: "%7C", tabDelimited: "%09" };

export function buildRequest(endpoint: Endpoint, server: string, input: JsonObject): ApiRequest {
  const rest = new Map(Object.entries(input));
  const path = new Map<string, string>();
  const query: string[] = [];
  const headers: Record<string, string> = { accept: "application/json, */*;q=0.5" };

  for (const parameter of endpoint.parameters) {
    const given = rest.get(parameter.argument);
    rest.delete(parameter.argument);
    if (given === undefined || given === null) {
      if (parameter.required) throw new BadArguments(`${printable(parameter.argument)} is missing.`);
      continue;
    }
    const value = inMediaType(parameter, given);
    if (parameter.place === "path") path.set(parameter.name, inPath(parameter, value));
    else if (parameter.place === "query") query.push(inQuery(parameter, value));
    else headers[parameter.name.toLowerCase()] = inHeader(parameter, value);
  }

  const body = encodeBody(endpoint.body, rest);
  if (body) headers["content-type"] = body.type;
  const url = new URL(server.replace(/(?<!\/)\/+$/, "") + fillPath(endpoint.path, path));
  url.search = [url.search.slice(1), ...query].filter(Boolean).join("&");
  return { method: endpoint.method, url: url.href, headers, ...(body && { body: body.text }) };
}

/** A URL parser would resolve "." and "..", and take the request, with its token, to another endpoint. */
function fillPath(template: string, values: ReadonlyMap<string, string>): string {
  const segments = template.split("/").map((segment) => {
    const filled = segment.replace(/\{([^{}]+)\}/g, (_, name: string) => values.get(name) ?? "");
    if (filled === segment || !/^\.{0,2}$/.test(filled)) return filled;
    throw new BadArguments(`${printable(segment)} cannot be "${filled}" in a path.`);
  });
  return segments.join("/");
}

function inMediaType(styled: Style | undefined, value: Json): Json {
  return styled?.style === "json" ? JSON.stringify(value) : value;
}

function text(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function encode(value: Json): string {
  return encodeURIComponent(text(value).toWellFormed());
}

/** `allowReserved` keeps escapes too, but not what a query forbids (`#[]`) or gives a meaning (`&=+`). */
function encodeKeepingReserved(value: Json): string {
  return encode(value).replace(/%(3A|2F|3F|40|24|2C|3B|25(?=[\dA-Fa-f]{2}))/g, decodeURIComponent);
}

/** The parts of a value in OpenAPI's styles: an exploded object gives `key=value`, and another one both in turn. */
function parts(value: Json, explode: boolean, write: (value: Json) => string): string[] {
  if (!isObject(value)) return [value].flat().map(write);
  const pairs = Object.entries(value).map((pair) => pair.map(write));
  return explode ? pairs.map((pair) => pair.join("=")) : pairs.flat();
}

function inPath({ name, style, explode }: Parameter, value: Json): string {
  const items = parts(value, explode, encode);
  if (style === "label") return `.${items.join(explode ? "." : ",")}`;
  if (style !== "matrix") return items.join(",");
  const named = (item: string): string => `;${encode(name)}${item && `=${item}`}`;
  if (!explode) return named(items.join(","));
  return items.map((item) => (isObject(value) ? `;${item}` : named(item))).join("");
}

function inQuery({ name, style, explode, allowReserved }: Style & { name: string }, value: Json): string {
  if (style === "deepObject") return bracketed(name, value).join("&");
  const items = parts(value, explode, allowReserved ? encodeKeepingReserved : encode);
  if (!explode) return `${encode(name)}=${items.join(DELIMITERS[style] ?? ",")}`;
  return items.map((item) => (isObject(value) ? item : `${encode(name)}=${item}`)).join("&");
}

function bracketed(name: string, value: Json): string[] {
  if (typeof value !== "object" || value === null) return [`${encode(name)}=${encode(value ?? "")}`];
  return Object.entries(value).flatMap(([key, member]) => bracketed(`${name}[${key}]`, member));
}

function inHeader({ argument, explode }: Parameter, value: Json): string {
  const line = parts(value, explode, text).join(",");
  if (/^[\x20-\x7e]*$/.test(line)) return line;
  throw new BadArguments(`${printable(argument)} goes in a header, so it must be one line of ASCII.`);
}

function encodeBody(body: Body | undefined, rest: Map<string, Json>): { type: string; text: string } | undefined {
  const isSpread = body && body.argument === undefined;
  const stray = isSpread ? undefined : [...rest.keys()].find((name) => name !== body?.argument);
  if (stray !== undefined) throw new BadArguments(`There is no argument ${printable(stray)}.`);
  if (!body) return undefined;

  const value = body.argument === undefined ? Object.fromEntries(rest) : rest.get(body.argument);
  if (value === undefined) {
    if (body.required && body.encoding !== "text") return encodeBody({ ...body, argument: undefined }, rest);
    return undefined;
  }
  if (body.encoding === "json") return { type: body.mediaType, text: JSON.stringify(value) };
  if (body.encoding === "text") return { type: `${body.mediaType}; charset=utf-8`, text: text(value) };

  if (!isObject(value)) throw new BadArguments(`${body.argument} must be an object of form fields.`);
  const fields = Object.entries(value).filter(([, member]) => member !== null);
  return body.encoding === "form"
    ? { type: body.mediaType, text: encodeForm(body, fields) }
    : encodeMultipart(body, fields);
}

/** OpenAPI's default: a list repeats its name, and an object is JSON, unless `encoding` gives the field a style. */
function encodeForm({ styles }: Body, fields: [string, Json][]): string {
  const pairs = fields.map(([name, value]) => {
    const styled = styles.get(name);
    const written = !styled && isObject(value) ? text(value) : inMediaType(styled, value);
    return inQuery({ name, style: "form", explode: true, ...styled }, written);
  });
  return pairs.filter(Boolean).join("&");
}

function encodeMultipart({ styles }: Body, fields: [string, Json][]): { type: string; text: string } {
  const boundary = randomId("part");
  const sections = fields.flatMap(([name, value]) =>
    [value].flat().map((item) => {
      const disposition = `Content-Disposition: form-data; name="${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
      const isJson = typeof item === "object" || styles.get(name)?.style === "json";
      const rest = isJson ? `\r\nContent-Type: application/json\r\n\r\n${JSON.stringify(item)}` : `\r\n\r\n${item}`;
      return `--${boundary}\r\n${disposition}${rest}\r\n`;
    }),
  );
  return { type: `multipart/form-data; boundary=${boundary}`, text: `${sections.join("")}--${boundary}--\r\n` };
}
