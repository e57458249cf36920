import { isObject, type Json, type JsonObject } from "../protocol/json.ts";
import { NEEDS_APPROVAL_MEMBER } from "../protocol/operations.ts";
import { isScopeName } from "../protocol/scopes.ts";
import { printable } from "../protocol/text.ts";
import { parseUrl } from "../protocol/urls.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { plainName } from "./names.ts";
import { type References, Unusable } from "./references.ts";
import { SchemaConverter } from "./schemas.ts";

const METHODS = ["get", "head", "post", "put", "patch", "delete"];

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
  /** Made on first use, since a large description has many that nobody asks for. */
  inputSchema(): JsonObject;
}

export interface Description {
  endpoints: Endpoint[];
  /** Scope name to description. */
  scopes: Map<string, string>;
  /** What was left out, and why. */
  warnings: string[];
}

/** Reads the OpenAPI 3.0 or 3.1 description that `references` holds under `url`. One bad part spoils no other. */
export function readDescription(url: string, references: References): Description {
  const root = references.target(url);
  if (!isObject(root) || !/^3(\.|$)/.test(String(root.openapi))) {
    throw new Unusable(isObject(root) && root.swagger ? "it is Swagger 2.0, not OpenAPI 3" : "it is not OpenAPI 3");
  }
  const warnings: string[] = [];
  const attempt = <Part>(what: string, read: () => Part[]): Part[] => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      warnings.push(`${printable(what, 100)} was left out: ${error.message}.`);
      return [];
    }
  };

  const schemes = new Map(
    attempt("securitySchemes", () =>
      Object.entries(references.follow(references.follow(root.components).securitySchemes)),
    ).flatMap(([name, scheme]) => attempt(name, () => [[name, references.follow(scheme)] as const])),
  );
  const reader = { url, root, references, schemes, schemas: new SchemaConverter(references) };
  const endpoints = Object.entries(references.follow(root.paths))
    .filter(([path]) => !path.startsWith("x-"))
    .flatMap(([path, item]) => attempt(path, () => [{ path, item: references.follow(item) }]))
    .flatMap(({ path, item }) =>
      Object.keys(item)
        .filter((method) => METHODS.includes(method))
        .flatMap((method) =>
          attempt(`${method.toUpperCase()} ${path}`, () => [readEndpoint(reader, path, item, method)]),
        ),
    );
  return { endpoints, scopes: describedScopes(schemes), warnings };
}

interface Reader {
  url: string;
  root: JsonObject;
  references: References;
  schemes: ReadonlyMap<string, JsonObject>;
  schemas: SchemaConverter;
}

function readEndpoint(reader: Reader, path: string, item: JsonObject, method: string): Endpoint {
  if (!path.startsWith("/")) throw new Unusable("its path does not begin with a slash");
  const operation = reader.references.follow(item[method]);
  const { schema, ...inputs } = readInputs(reader, path, item, operation, method !== "get" && method !== "head");
  const texts = [operation.summary ?? item.summary, operation.description ?? item.description];
  const { operationId } = operation;
  let inputSchema: JsonObject | undefined;
  return {
    ...inputs,
    name: (typeof operationId === "string" && plainName(operationId)) || plainName(`${method} ${path}`),
    description:
      [...new Set(texts.filter((text) => typeof text === "string" && text))].join("\n\n") ||
      `${method.toUpperCase()} ${path}`,
    method: method.toUpperCase(),
    // Some add a fragment to tell operations on one path apart.
    path: path.split("#")[0] ?? path,
    servers: readServers(reader.url, [operation.servers, item.servers, reader.root.servers]),
    scopes: neededScopes(operation.security ?? reader.root.security, reader.schemes),
    needsApproval: operation[NEEDS_APPROVAL_MEMBER] === true,
    inputSchema: () => (inputSchema ??= reader.schemas.standalone(schema)),
  };
}

/** The nearest list wins. With none, the server is the root of the description's own host. */
function readServers(url: string, lists: (Json | undefined)[]): string[] {
  const servers: Json = lists.find((list) => Array.isArray(list) && list.length > 0) ?? [{ url: "/" }];
  return [servers].flat().flatMap((server) => {
    if (!isObject(server) || typeof server.url !== "string") return [];
    const variables = isObject(server.variables) ? server.variables : {};
    const filled = server.url.replace(/\{([^{}]+)\}/g, (whole, name: string) => {
      const variable = variables[name];
      return isObject(variable) && variable.default !== undefined ? String(variable.default) : whole;
    });
    const resolved = filled.includes("{") ? undefined : parseUrl(filled, url);
    if (!resolved) return [];
    // Where it is absolute it stays as written, since a service's metadata must name exactly that (4.5).
    return /^https?:\/\/[^\s\\?#]+$/.test(filled) ? filled : resolved.href.replace(/[?#].*/, "");
  });
}

/** Requirements are alternatives. The first that OAuth can meet counts, unless one of them is empty. */
function neededScopes(security: Json | undefined, schemes: ReadonlyMap<string, JsonObject>): string[] {
  const alternatives = (Array.isArray(security) ? security : []).filter(isObject).map((each) => Object.entries(each));
  if (alternatives.some((requirement) => requirement.length === 0)) return [];
  const isOAuth = (name: string): boolean =>
    ["oauth2", "openIdConnect", "http"].includes(String(schemes.get(name)?.type));
  const lists = alternatives.map((requirement) =>
    requirement.flatMap(([name, scopes]) => (isOAuth(name) ? scopes : [])),
  );
  const scopes = lists.find((list) => list.length > 0) ?? [];
  return [...new Set(scopes.filter((scope) => typeof scope === "string").filter(isScopeName))];
}

function describedScopes(schemes: ReadonlyMap<string, JsonObject>): Map<string, string> {
  const flows = [...schemes.values()].flatMap(({ flows }) => Object.values(isObject(flows) ? flows : {}));
  const scopes = flows.flatMap((flow) => Object.entries(isObject(flow) && isObject(flow.scopes) ? flow.scopes : {}));
  return new Map(
    scopes.flatMap(([name, text]) => (isScopeName(name) && typeof text === "string" ? [[name, text]] : [])),
  );
}
