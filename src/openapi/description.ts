import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { NEEDS_APPROVAL_MEMBER } from "../protocol/operations.ts";
import { isScopeName } from "../protocol/scopes.ts";
import { printable } from "../protocol/text.ts";
import { parseUrl } from "../protocol/urls.ts";
import { weightOfText } from "./allowance.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { plainName, textOf } from "./names.ts";
import { MAX_URL_LENGTH, type References, Unusable } from "./references.ts";
import { SchemaConverter } from "./schemas.ts";

export const METHODS = ["get", "head", "post", "put", "patch", "delete"];
export const MAX_OPERATIONS = 10_000;
const MAX_WARNINGS = 100;
const MAX_SERVERS = 10;
/** About what it costs to throw an error, against reading one value. */
const ATTEMPT_WEIGHT = 50;

/** One operation of an OpenAPI description. */
export interface Endpoint extends Omit<Inputs, "schema"> {
  /** A plain name, which another endpoint may have too. */
  name: string;
  description: string;
  method: string;
  path: string;
  /** Absolute, in the description's order. */
  servers: string[];
  scopes: string[];
  needsApproval: boolean;
  /** Made on demand, since a large description has many that nobody asks for. */
  inputSchema(): JsonObject;
}

export interface Description {
  endpoints: Endpoint[];
  /** Scope name to description. */
  scopes: Map<string, string>;
  /** What was left out, and why. */
  warnings: string[];
}

/** Reads the OpenAPI 3.0 or 3.1 description whose references have been explored. One bad part spoils no other. */
export function readDescription(url: string, root: Json, references: References): Description {
  if (!isObject(root) || !/^3(\.|$)/.test(textOf(root.openapi))) {
    throw new Unusable(isObject(root) && root.swagger ? "it is Swagger 2.0, not OpenAPI 3" : "it is not OpenAPI 3");
  }
  const warnings: string[] = [];
  const attempt = <Part>(what: string, read: () => Part[]): Part[] => {
    references.spend(ATTEMPT_WEIGHT);
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      if (warnings.length < MAX_WARNINGS) warnings.push(`${printable(what, 100)} was left out: ${error.message}.`);
      return [];
    }
  };

  const schemes = new Map(
    attempt("securitySchemes", () =>
      Object.entries(references.follow(references.target(`${url}#/components/securitySchemes`))),
    ).flatMap(([name, scheme]) => attempt(name, () => [[name, references.follow(scheme)] as const])),
  );
  const reader = { url, root, references, schemes, schemas: new SchemaConverter(references) };
  const operations = Object.entries(references.follow(root.paths))
    .filter(([path]) => !path.startsWith("x-"))
    .flatMap(([path, item]) => attempt(path, () => [{ path, item: references.follow(item) }]))
    .flatMap(({ path, item }) =>
      Object.keys(item)
        .filter((method) => METHODS.includes(method))
        .map((method) => ({ path, item, method })),
    );
  if (operations.length > MAX_OPERATIONS) warnings.unshift(`Only the first ${MAX_OPERATIONS} operations were read.`);
  const endpoints = operations.slice(0, MAX_OPERATIONS).flatMap(({ path, item, method }) =>
    attempt(`${method.toUpperCase()} ${path}`, () => {
      const { schema, ...endpoint } = readEndpoint(reader, path, item, method);
      return [{ ...endpoint, inputSchema: () => reader.schemas.standalone(schema) }];
    }),
  );
  return { endpoints, scopes: describedScopes(schemes), warnings };
}

export interface Reader {
  url: string;
  root: JsonObject;
  references: References;
  schemes: ReadonlyMap<string, JsonObject>;
  schemas: SchemaConverter;
}

export function readEndpoint(
  reader: Reader,
  path: string,
  item: JsonObject,
  method: string,
): Omit<Endpoint, "inputSchema"> & Inputs {
  if (!path.startsWith("/")) throw new Unusable("its path does not begin with a slash");
  if (path.length > MAX_URL_LENGTH) throw new Unusable("its path is too long");
  const operation = reader.references.follow(item[method]);
  const inputs = readInputs(reader, path, item, operation, method !== "get" && method !== "head");
  const texts = [operation.summary ?? item.summary, operation.description ?? item.description];
  return {
    ...inputs,
    name: plainName(textOf(operation.operationId)) || plainName(`${method} ${path}`),
    description:
      [...new Set(texts.filter((text) => typeof text === "string" && text))].join("\n\n") ||
      `${method.toUpperCase()} ${path}`,
    method: method.toUpperCase(),
    // Some add a fragment to tell operations on one path apart.
    path: path.split("#")[0] ?? path,
    servers: readServers(reader, [operation.servers, item.servers, reader.root.servers]),
    scopes: neededScopes(reader.references.list(operation.security ?? reader.root.security), reader.schemes),
    needsApproval: operation[NEEDS_APPROVAL_MEMBER] === true,
  };
}

/** The nearest list wins. With none, the server is the root of the description's own host. */
function readServers({ url, references }: Reader, lists: (Json | undefined)[]): string[] {
  const servers: Json[] = lists.map((list) => references.list(list)).find((list) => list.length > 0) ?? [{ url: "/" }];
  return servers.slice(0, MAX_SERVERS).flatMap((server) => {
    if (!isObject(server) || typeof server.url !== "string" || server.url.length > MAX_URL_LENGTH) return [];
    const variables = isObject(server.variables) ? server.variables : {};
    const filled = server.url.replace(/\{([^{}]+)\}/g, (whole, name: string) => {
      const variable = variables[name];
      const value = isObject(variable) && variable.default !== undefined ? textOf(variable.default) : whole;
      references.spend(weightOfText(value));
      return value;
    });
    const resolved = filled.includes("{") || filled.length > MAX_URL_LENGTH ? undefined : parseUrl(filled, url);
    if (!resolved) return [];
    // Where it is absolute it stays as written, since a service's metadata must name exactly that (4.5).
    return /^https?:\/\/[^\s\\?#]+$/.test(filled) ? filled : resolved.href.replace(/[?#].*/, "");
  });
}

/** Requirements are alternatives. The first that OAuth can meet counts, unless one of them is empty. */
function neededScopes(security: Json[], schemes: ReadonlyMap<string, JsonObject>): string[] {
  const alternatives = security.filter(isObject).map((each) => Object.entries(each));
  if (alternatives.some((requirement) => requirement.length === 0)) return [];
  const isOAuth = (name: string): boolean =>
    ["oauth2", "openIdConnect", "http"].includes(textOf(schemes.get(name)?.type));
  const lists = alternatives.map((requirement) =>
    requirement.flatMap(([name, scopes]) => (isOAuth(name) ? scopes : [])),
  );
  const scopes = lists.find((list) => list.length > 0) ?? [];
  return [...new Set(scopes.filter((scope) => typeof scope === "string").filter(isScopeName))];
}

export function describedScopes(schemes: ReadonlyMap<string, JsonObject>): Map<string, string> {
  const flows = [...schemes.values()].flatMap(({ flows }) => Object.values(isObject(flows) ? flows : {}));
  const scopes = flows.flatMap((flow) => Object.entries(isObject(flow) && isObject(flow.scopes) ? flow.scopes : {}));
  return new Map(
    scopes.flatMap(([name, text]) => (isScopeName(name) && typeof text === "string" ? [[name, text]] : [])),
  );
}
