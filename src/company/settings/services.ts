import { parseOwnOrigin, UrlPolicy } from "../../net/policy.ts";
import { misconfigured } from "../../protocol/errors.ts";
import { MIN_SECRET_LENGTH } from "../../protocol/secrets.ts";
import { parseUrl } from "../../protocol/urls.ts";
import type { Dialect } from "../dialect.ts";
import type { CompanyOptions, ListedApi } from "../options.ts";
import type { Auth } from "./auth.ts";
import { chooseDialects, type Several, sharingOneUrl } from "./versions.ts";

/** One entry of `apis`, ours or hosted elsewhere. */
export interface Service extends Pick<ListedApi, "type" | "url" | "description" | "server" | "introspectionSecret"> {
  /** Where its requests arrive. */
  origin: string;
  /** Set if it takes only tokens issued for it (4.5). */
  resource: string | undefined;
  /** Those whose documents list it. */
  versions: readonly string[];
}

/** Another host of the Company. */
export interface Domain {
  origin: string;
  mode: "redirect" | "serve";
  /** That of its well-known document. */
  version: string;
}

export function readListedApis(given: CompanyOptions["apis"], own: URL, served: Several<Dialect>): Service[] {
  const apis = given === undefined ? [] : given;
  if (!Array.isArray(apis)) throw misconfigured("apis must be a list of { type, url, description }.");
  const services = apis.map((api) => readListedApi(Object(api), own, served));
  for (const [index, { url, introspectionSecret }] of services.entries()) {
    const earlier = services.slice(0, index);
    if (earlier.some((other) => other.url === url)) throw misconfigured(`apis lists ${url} twice.`);
    // The secret alone says which API asks.
    if (introspectionSecret && earlier.some((other) => other.introspectionSecret === introspectionSecret)) {
      throw misconfigured(`${url} needs an introspectionSecret of its own.`);
    }
  }
  return services;
}

function readListedApi(api: ListedApi, own: URL, served: Several<Dialect>): Service {
  const { type, url, description, server, ownTokens, introspectionSecret, versions: named, ...rest } = api;
  if (
    (type !== "openapi" && type !== "mcp") ||
    !description ||
    typeof description !== "string" ||
    typeof url !== "string"
  ) {
    throw misconfigured('Each of apis needs a type ("openapi" or "mcp"), a url and a description.');
  }
  // A misspelt ownTokens would silently open the API to the default token.
  const [unknown] = Object.keys(rest);
  if (unknown) throw misconfigured(`In apis, the option ${unknown} does not exist.`);
  if (type === "mcp" && (server !== undefined || ownTokens === false)) {
    throw misconfigured(`${url} is an MCP server, which has no server option and always has its own tokens.`);
  }
  for (const each of [url, String(server ?? url)]) {
    const objection = new UrlPolicy(own).objection(each) ?? (each.includes("#") ? "has a fragment" : undefined);
    if (objection) throw misconfigured(`In apis, ${each} ${objection}.`);
  }
  if (
    introspectionSecret !== undefined &&
    (typeof introspectionSecret !== "string" || introspectionSecret.length < MIN_SECRET_LENGTH)
  ) {
    throw misconfigured(`The introspectionSecret of ${url} must be at least ${MIN_SECRET_LENGTH} random characters.`);
  }
  const dialects =
    named === undefined ? sharingOneUrl(served) : chooseDialects(named, served, `The versions of ${url}`);
  const unnamed = dialects.length > 1 && dialects.find(({ isNamedInHeader }) => !isNamedInHeader);
  if (unnamed) {
    throw misconfigured(
      `Requests of ${unnamed.version} name no version, so it needs an entry of apis with another URL than ${url}.`,
    );
  }
  const versions = dialects.map(({ version }) => version);
  const base = type === "mcp" ? url : (server ?? new URL(url).origin);
  const resource = type === "mcp" || ownTokens ? base : undefined;
  return { type, url, server, description, introspectionSecret, origin: new URL(base).origin, resource, versions };
}

/** By host. */
export function readDomains(
  given: CompanyOptions["domains"],
  own: URL,
  auth: Auth,
  served: Several<Dialect>,
): ReadonlyMap<string, Domain> {
  const domains = new Map<string, Domain>();
  for (const [name, entry] of Object.entries(given ?? {})) {
    const isDetailed = !!entry && typeof entry === "object";
    const mode = isDetailed ? Object.keys(entry).join() === "version" && "serve" : entry;
    const [{ version }] = isDetailed ? chooseDialects([entry.version], served, `The version of ${name}`) : served;
    const url = parseUrl(`${own.protocol}//${name}`);
    if (!url || url.host !== name.toLowerCase() || (mode !== "redirect" && mode !== "serve")) {
      throw misconfigured(
        'domains maps each host to what it does, as in { "www.shop.example": "redirect" } or "serve".',
      );
    }
    if (url.host === own.host) throw misconfigured(`domains lists only further hosts, and ${name} is that of origin.`);
    // 3.2: without an issuer, each domain that serves a document is a Company of its own.
    if (mode === "serve" && !auth.issuer) {
      throw misconfigured(
        `${name} can serve a document only if there is an issuer. Add signIn or auth.disabled, or redirect.`,
      );
    }
    domains.set(url.host, { origin: parseOwnOrigin(url.origin, "Each of domains").origin, mode, version });
  }
  return domains;
}
