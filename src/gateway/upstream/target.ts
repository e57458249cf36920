import type { Parameter } from "../../openapi/inputs.ts";
import { type ApiRequest, BadArguments, buildRequest } from "../../openapi/requests.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import type { ApiOperation } from "../description/api.ts";
import { propertiesOf } from "../input/shapes.ts";
import type { Plan } from "../plan.ts";
import { isWithheld } from "./headers.ts";
import { siblingTest } from "./siblings.ts";

/** Encoding these is not enough: proxies and frameworks decode a path, some of them twice, and then split it. */
const STEERING = /[/\\;?#\p{Cc}]|%([0-9a-f]{2}|u)|^[\s.]*$/iu;
/** Frameworks that take a field for the method. PHP reads a dot or a space in a name as `_`. */
const METHOD_FIELD =
  /^\s*(([_.][_. ]*| )(http[_. -]?)?method|\$?(x[_. -])?http[_. -]?method([_. -]?override)?|x[_. -]method[_. -]override)\s*($|[[\0])/i;
const MAX_URL_LENGTH = 8000;

/** One operation of the upstream, and the only way to make a request for it. */
export class Target {
  readonly operation: ApiOperation;
  /** Of its input, as it is published: without the headers that no caller may set, and perhaps cut short. */
  readonly schema: JsonObject;
  readonly #withheld: readonly Parameter[];
  readonly #server: string;
  readonly #isSibling: (path: string) => boolean;

  constructor(operation: ApiOperation, { api, upstream, served }: Plan) {
    const configured = Object.keys(upstream.headers);
    const withheld = operation.parameters.filter(
      ({ place, name }) => place === "header" && isWithheld(name, configured),
    );
    this.operation = { ...operation, parameters: operation.parameters.filter((each) => !withheld.includes(each)) };
    this.schema = without(operation.inputSchema(served.length), withheld);
    this.#withheld = withheld;
    this.#server = upstream.url;
    this.#isSibling = siblingTest(operation.path, api.paths);
  }

  /** `schema`, without the cuts that let many operations share one document. */
  wholeSchema(): JsonObject {
    return without(this.operation.inputSchema("whole"), this.#withheld);
  }

  /** Throws `BadArguments` if the input could take the request anywhere else. */
  request(input: JsonObject): ApiRequest {
    for (const { place, argument } of this.operation.parameters) {
      if (place === "path") checkPathValue(argument, input[argument] ?? "");
    }
    const request = buildRequest(this.operation, this.#server, input);
    if (request.url.length > MAX_URL_LENGTH) throw new BadArguments(`The URL would pass ${MAX_URL_LENGTH} characters.`);
    const url = new URL(request.url);
    if (this.#isSibling(url.pathname.slice(new URL(this.#server).pathname.replace(/(?<!\/)\/+$/, "").length))) {
      throw new BadArguments("With these values, the path is that of another operation.");
    }
    this.#checkFields(url.searchParams, input);
    return request;
  }

  /** Why `request` would refuse the input. */
  objection(input: JsonObject): string | undefined {
    try {
      this.request(input);
      return undefined;
    } catch (error) {
      if (error instanceof BadArguments) return error.message;
      throw error;
    }
  }

  /** Those members of another operation's input that this one takes too. */
  pick(input: JsonObject): JsonObject {
    const { body } = this.operation;
    const isOwn = (name: string): boolean => Object.hasOwn(propertiesOf(this.schema), name);
    const entries = Object.entries(input);
    const own = Object.fromEntries(entries.filter(([name]) => isOwn(name) || this.schema.additionalProperties));
    if (body?.argument === undefined || body.argument in own) return own;
    return { ...own, [body.argument]: Object.fromEntries(entries.filter(([name]) => !isOwn(name))) };
  }

  /** The members that `pick` drops. */
  leftOut(input: JsonObject): JsonObject {
    const picked = this.pick(input);
    const argument = this.operation.body?.argument;
    if (argument !== undefined && !Object.hasOwn(input, argument)) return {};
    return Object.fromEntries(Object.entries(input).filter(([name]) => !Object.hasOwn(picked, name)));
  }

  /** A free-form object lets the caller choose the names of fields. */
  #checkFields(query: URLSearchParams, input: JsonObject): void {
    const { body, path } = this.operation;
    const content = body && (body.argument === undefined ? input : input[body.argument]);
    // An exploded form field puts its own members' names into the form.
    const objects = body?.encoding === "form" && isObject(content) ? [content, ...Object.values(content)] : [content];
    const names = [...query.keys(), ...objects.filter(isObject).flatMap((each) => Object.keys(each))];
    const fixed = [...new URLSearchParams(path.split("?")[1]).keys()];
    const refused =
      names.find((name) => METHOD_FIELD.test(name)) ?? fixed.find((name) => query.getAll(name).length > 1);
    if (refused !== undefined) throw new BadArguments(`${printable(refused, 60)} cannot be set.`);
  }
}

function checkPathValue(argument: string, value: Json): void {
  const parts = isObject(value) ? Object.entries(value).flat() : [value].flat();
  const texts = parts.map((part) => (typeof part === "string" ? part : JSON.stringify(part)));
  if (!texts.some((text) => STEERING.test(text.normalize("NFKC")))) return;
  throw new BadArguments(
    `${argument} goes in a path, so it cannot be blank or only dots, or hold / \\ ; ? #, %-escapes or control characters.`,
  );
}

function without(schema: JsonObject, parameters: readonly Parameter[]): JsonObject {
  const isKept = (name: Json): boolean => !parameters.some(({ argument }) => argument === name);
  return {
    ...schema,
    properties: Object.fromEntries(Object.entries(propertiesOf(schema)).filter(([name]) => isKept(name))),
    required: [schema.required ?? []].flat().filter(isKept),
  };
}
