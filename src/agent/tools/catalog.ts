import type { Description, Endpoint } from "../../openapi/description.ts";
import { plainName, uniqueName } from "../../openapi/names.ts";
import { buildRequest } from "../../openapi/requests.ts";
import { PapaverError } from "../../protocol/errors.ts";
import type { JsonObject } from "../../protocol/json.ts";
import { printable } from "../../protocol/text.ts";
import { isWithin, parseUrl } from "../../protocol/urls.ts";
import { whyNoTools } from "../discovery/channels.ts";
import { isPeerFailure } from "../failures.ts";
import type { Link } from "../link.ts";
import type { CallOptions, Tool } from "../operations/api.ts";
import type { CallRequest } from "../operations/attempt.ts";
import type { CallResult } from "../results.ts";
import { fetchDescription } from "./descriptions.ts";
import { findListing } from "./mcp/listings.ts";
import { mcpCallable } from "./mcp/tools.ts";

const MAX_APIS = 20;
const API_TYPES = ["openapi", "mcp"];

/** A tool, and the way to call it. */
export interface Callable {
  tool: Tool;
  via: "openapi" | "mcp";
  /** What it really calls. Its name may pass to another tool when a description changes or cannot be read. */
  target: string;
  /** Whether a request without an approval is known to have no effect. */
  onlyProposes: boolean;
  /** Throws `BadArguments`. */
  request(input: JsonObject): CallRequest;
}

/** What a Company's APIs offer. */
export interface Catalog {
  callables: Map<string, Callable>;
  scopes: Map<string, string>;
  warnings: string[];
  /** What to answer for a tool that is not here, if a server keeps its list for those who are signed in. */
  locked?: CallResult;
  /** Loads it again, if it depends on the User's sign-in. */
  renew?: () => Promise<Catalog>;
}

export interface CatalogOptions extends Pick<CallOptions, "via"> {
  trustedHosts: readonly string[];
  uncached: boolean;
}

/** An API that cannot be read leaves a warning, and the others stay usable. */
export async function loadCatalog(link: Link, options: CatalogOptions): Promise<Catalog> {
  const catalog: Catalog = { callables: new Map(), scopes: new Map(), warnings: [] };
  const names = new Set<string>();
  const apis = apisToRead(link, options);
  if (apis.length === 0) catalog.warnings.push(whyNoTools(link, options.via));
  if (apis.length > MAX_APIS) catalog.warnings.push(`Only the first ${MAX_APIS} of ${apis.length} APIs were read.`);

  for (const { type, url } of apis.slice(0, MAX_APIS)) {
    try {
      if (!url) throw new PapaverError("invalid_response", "An entry of apis has no url.");
      await (type === "mcp" ? addMcpServer : addOpenApi)(link, catalog, url, names, options);
    } catch (error) {
      if (!isPeerFailure(error)) throw error;
      catalog.warnings.push(error.message);
      link.trace.refused("description", error.message);
    }
  }
  return catalog;
}

/** 7: unknown types are skipped. OpenAPI comes first, so that its tools keep their names. */
function apisToRead({ company }: Link, { via }: CatalogOptions): { type: string; url: string }[] {
  if (via !== undefined && !API_TYPES.includes(via))
    throw new PapaverError("invalid_argument", 'via must be "openapi" or "mcp".');
  return (via ? [via] : API_TYPES).flatMap((wanted) =>
    (company.document.apis ?? []).filter(({ type }) => type === wanted),
  );
}

async function addOpenApi(
  link: Link,
  catalog: Catalog,
  url: string,
  names: Set<string>,
  options: CatalogOptions,
): Promise<void> {
  const cached = !options.uncached && link.agent.descriptions.has(url);
  const description = await fetchDescription(link.agent, url, options);
  addTools(link, catalog, url, description, names, tokenHosts(link, url, options));
  link.trace.ok("description", `Read ${description.endpoints.length} tools from ${url}`, { cached });
}

/** A name that OpenAPI has too is taken to be the same action, offered twice. */
async function addMcpServer(
  link: Link,
  catalog: Catalog,
  url: string,
  names: Set<string>,
  options: CatalogOptions,
): Promise<void> {
  const { tools, warnings, isPersonal, locked, cached } = await findListing(link, url, options);
  catalog.warnings = catalog.warnings.concat(warnings);
  if (locked) catalog.locked = locked;
  if (isPersonal) catalog.renew = () => loadCatalog(link, { ...options, uncached: false });
  for (const listed of tools) {
    if (catalog.callables.get(plainName(listed.name))?.via === "openapi") continue;
    const callable = mcpCallable(uniqueName(listed.name, names), url, listed);
    catalog.callables.set(callable.tool.name, callable);
  }
  link.trace.ok("description", `Read ${tools.length} tools from ${url}`, { cached });
}

function addTools(
  link: Link,
  catalog: Catalog,
  listedAs: string,
  description: Description,
  names: Set<string>,
  trusts: (url: URL) => boolean,
): void {
  catalog.warnings = catalog.warnings.concat(description.warnings);
  for (const [scope, text] of description.scopes) catalog.scopes.set(scope, text);
  const choose = serverChoice(link, trusts);
  for (const endpoint of description.endpoints) {
    const { service, isTrusted } = choose(endpoint.servers);
    if (!service) {
      catalog.warnings.push(`${endpoint.name} was left out: none of its servers is a public HTTPS URL.`);
      continue;
    }
    const tool = describeTool(uniqueName(endpoint.name, names), endpoint);
    const request = (input: JsonObject): CallRequest => ({
      ...buildRequest(endpoint, service, input),
      service,
      listedAs,
      isTrusted,
    });
    const target = `${endpoint.method} ${service} ${endpoint.path}`;
    catalog.callables.set(tool.name, { tool, via: "openapi", target, onlyProposes: endpoint.needsApproval, request });
  }
}

/** Chooses a server that takes tokens, or else any that may be used. Most endpoints share theirs, so each is judged once. */
function serverChoice(
  { agent }: Link,
  trusts: (url: URL) => boolean,
): (servers: readonly string[]) => { service: string | undefined; isTrusted: boolean } {
  const standings = new Map<string, "trusted" | "usable" | "refused">();
  const judge = (server: string) =>
    agent.network.policy.objection(server) ? "refused" : trusts(new URL(server)) ? "trusted" : "usable";
  return (servers) => {
    for (const server of servers) if (!standings.has(server)) standings.set(server, judge(server));
    const trusted = servers.find((server) => standings.get(server) === "trusted");
    return { service: trusted ?? servers.find((server) => standings.get(server) === "usable"), isTrusted: !!trusted };
  };
}

function describeTool(name: string, endpoint: Endpoint): Tool {
  return {
    name,
    description: endpoint.description,
    get inputSchema() {
      return endpoint.inputSchema();
    },
    scopes: [...endpoint.scopes],
    readOnly: endpoint.method === "GET" || endpoint.method === "HEAD",
  };
}

/**
 * Where the Company's default token may go. The text lets a description name any server. Descriptions are often
 * generated, stale or hosted by others, though, so we ask that the Company itself has named the host.
 */
function tokenHosts({ company }: Link, apiUrl: string, { trustedHosts }: CatalogOptions): (url: URL) => boolean {
  const { origin, issuer, document } = company;
  const named = [apiUrl, issuer?.issuer, ...(issuer?.protected_resources ?? [])].map(
    (url) => parseUrl(url ?? "")?.host,
  );
  const hosts = new Set([...named, ...trustedHosts.map((host) => host.toLowerCase())]);
  const own = new URL(`${new URL(origin).protocol}//${document.organization.domain}`);
  return (url) => hosts.has(url.host) || (isWithin(url.hostname, own.hostname) && url.port === own.port);
}

export function findCallable({ callables, warnings }: Catalog, name: string): Callable {
  const callable = callables.get(name);
  if (callable) return callable;
  const known = printable([...callables.keys()].join(", "), 300) || "none";
  const message = `There is no tool "${printable(String(name))}". The tools are: ${known}. ${warnings[0] ?? ""}`;
  throw new PapaverError("unknown_tool", message.trim());
}
