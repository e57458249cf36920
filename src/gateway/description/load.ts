import { TooLarge } from "../../openapi/allowance.ts";
import { describedScopes } from "../../openapi/description.ts";
import { textOf } from "../../openapi/names.ts";
import { References, Unusable } from "../../openapi/references.ts";
import { misconfigured } from "../../protocol/errors.ts";
import { isObject, type Json, type JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Api } from "./api.ts";
import { attempt, type Source } from "./declared.ts";
import { Files, Unavailable } from "./files.ts";
import { readOperations } from "./operations.ts";
import { upgradeScheme, upgradeServers } from "./swagger.ts";

/** How many times more references the operator's own description may have than a stranger's. */
const SCALE = 10;
const MAX_DANGLING = 20;

/** Reads the operator's own description, in OpenAPI 3 or Swagger 2.0, from a path or an http(s) URL. */
export async function loadApi(location: string): Promise<Api> {
  const files = new Files(location);
  try {
    const source = await readSource(files);
    const api = describe(source);
    // References were made absolute, which is not how their author knows them.
    const folder = new URL(".", files.url).href;
    const shorten = (text: string): string => text.replaceAll(`${files.url}#`, "#").replaceAll(folder, "");
    return { ...api, warnings: [...files.warnings, ...source.warnings].map(shorten) };
  } catch (error) {
    const name = files.nameOf(files.url);
    if (error instanceof Unavailable) throw misconfigured(`${name} ${error.message}.`);
    if (!(error instanceof Unusable || error instanceof TooLarge)) throw error;
    throw misconfigured(`${name} cannot be used: ${error.message}.`);
  }
}

async function readSource(files: Files): Promise<Source> {
  const written = await files.readFirst();
  const { url } = files;
  if (!isObject(written)) throw new Unusable("it is not an OpenAPI description");
  const isSwagger = isSwaggerVersion(written);
  const root = isSwagger ? { ...written, servers: upgradeServers(written, url) } : written;
  const references = new References(url, root, { scale: SCALE, answers: true });
  const schemesAt = `${url}#/${isSwagger ? "securityDefinitions" : "components/securitySchemes"}`;
  const optional = [`${url}#/paths`, `${url}#/components/securitySchemes`, `${url}#/info`, schemesAt];
  for (const reference of optional) references.include(reference);

  const warnings = await addReferredFiles(references, files);
  const dangling = references.dangling().filter((each) => !optional.includes(each) && references.fileOf(each) !== null);
  warnings.push(
    ...dangling.slice(0, MAX_DANGLING).map((each) => `The reference ${printable(each, 400)} points at nothing.`),
  );
  if (dangling.length > MAX_DANGLING)
    warnings.push(`${dangling.length - MAX_DANGLING} more references point at nothing.`);

  const schemes = new Map<string, JsonObject>();
  const declared = attempt(warnings, "securitySchemes", () => references.follow(references.target(schemesAt)));
  for (const [name, value] of Object.entries(declared ?? {})) {
    const scheme = attempt(warnings, `The security scheme ${name}`, () => references.follow(value)) ?? {};
    schemes.set(name, isSwagger ? upgradeScheme(scheme) : scheme);
  }
  return { url, root, references, schemes, isSwagger, warnings };
}

function isSwaggerVersion({ openapi, swagger }: JsonObject): boolean {
  if (/^3(\.|$)/.test(textOf(openapi))) return false;
  if (openapi === undefined && /^2(\.0)*$/.test(textOf(swagger))) return true;
  const version = printable(textOf(openapi ?? swagger), 20);
  throw new Unusable(
    version
      ? `its version is ${version}, and only OpenAPI 3 and Swagger 2.0 can be read`
      : 'it has no "openapi" or "swagger" version at its top. If the description is split, give its main file',
  );
}

/** Gives why files could not be had. That spoils only the operations that need them. */
async function addReferredFiles(references: References, files: Files): Promise<string[]> {
  const problems: string[] = [];
  for (let missing = references.explore(); missing.length > 0; missing = references.explore()) {
    for (const url of missing) {
      const document = await files.readReferred(url).catch((error: unknown) => {
        if (!(error instanceof Unavailable)) throw error;
        problems.push(`${files.nameOf(url)}, which a $ref names, ${error.message}.`);
        return null;
      });
      references.add(url, document);
    }
  }
  return problems;
}

function describe(source: Source): Omit<Api, "warnings"> {
  const { root, references, schemes, warnings } = source;
  const info = attempt(warnings, "info", () => references.follow(root.info)) ?? {};
  return {
    title: textOf(info.title).trim() || undefined,
    description: textOf(info.description ?? info.summary).trim() || undefined,
    operations: readOperations(source),
    paths: Object.keys(references.follow(root.paths)).filter((path) => path.startsWith("/")),
    scopes: describedScopes(schemes),
    issuer: [...schemes.values()].map(issuerOf).find(Boolean),
    basePath: basePathOf(root.servers),
  };
}

function issuerOf({ type, openIdConnectUrl }: JsonObject): string | undefined {
  if (type !== "openIdConnect") return undefined;
  return /^(https?:\/\/[^\s?#]+)\/\.well-known\/openid-configuration\/?$/.exec(textOf(openIdConnectUrl))?.[1];
}

function basePathOf(servers: Json | undefined): string {
  const [server] = Array.isArray(servers) ? servers : [];
  if (!isObject(server)) return "";
  const variables = isObject(server.variables) ? server.variables : {};
  const filled = textOf(server.url).replace(/\{([^{}]+)\}/g, (_, name: string) => {
    const variable = variables[name];
    return isObject(variable) ? textOf(variable.default) : "";
  });
  return parseUrl(filled, "https://any.invalid")?.pathname.replace(/\/$/, "") ?? "";
}
