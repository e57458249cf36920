import { parseOwnOrigin, UrlPolicy } from "../net/policy.ts";
import { misconfigured } from "../protocol/errors.ts";
import type { Definition } from "./actions/definition.ts";
import type { ConversationOptions } from "./conversations/api.ts";
import type { CompanyOptions, Lifetimes, Limits } from "./options.ts";
import { readActions } from "./settings/actions.ts";
import { type Auth, readAuth } from "./settings/auth.ts";
import { readConversations, readWebsite, withBrowserScope } from "./settings/channels.ts";
import { readNumbers } from "./settings/numbers.ts";
import { readScopes, type Scopes } from "./settings/scopes.ts";
import { type Domain, readDomains, readListedApis, type Service } from "./settings/services.ts";
import type { TaskOptions } from "./tasks/api.ts";
import type { WebsiteOptions } from "./website/api.ts";

/** Each under the prefix. */
const PATHS = {
  api: "/api",
  openapi: "/openapi.json",
  mcp: "/mcp",
  conversations: "/conversations",
  join: "/browser-session",
  operations: "/operations",
  tasks: "/tasks",
  feedback: "/feedback",
  skills: "/skills",
  authorize: "/oauth/authorize",
  consent: "/oauth/consent",
  push: "/oauth/par",
  deviceStart: "/oauth/device",
  token: "/oauth/token",
  revoke: "/oauth/revoke",
  register: "/oauth/register",
  introspect: "/oauth/introspect",
  device: "/device",
  deviceConsent: "/device/consent",
  agents: "/agents",
  confirm: "/confirm",
  login: "/login",
  loginCallback: "/login/callback",
};

/** The options, checked and with their defaults. */
export interface Settings {
  origin: string;
  /** 3.2: the issuer, or else the origin. */
  identifier: string;
  domain: string;
  domains: ReadonlyMap<string, Domain>;
  name: string;
  description: string;
  logoUrl: string | undefined;
  paths: typeof PATHS;
  scopes: Scopes;
  auth: Auth;
  actions: ReadonlyMap<string, Definition>;
  /** All that `apis` lists, our own first. */
  services: readonly Service[];
  /** Our own MCP server. */
  mcp: Service | undefined;
  /** Whether MCP clients that are not Personal Agents are served, and can sign in. */
  servesMcpClients: boolean;
  conversations: ConversationOptions | undefined;
  /** Set if browsers can join. */
  website: WebsiteOptions<unknown> | undefined;
  isBrowsingDisabled: boolean;
  tasks: TaskOptions | undefined;
  admit: NonNullable<CompanyOptions["admit"]>;
  trustProxy: number;
  limits: Limits;
  lifetimes: Lifetimes;
}

export function readSettings(options: CompanyOptions<unknown>): Settings {
  const url = parseOwnOrigin(options.origin);
  const { origin } = url;
  const {
    name,
    description = `The API of ${name}`,
    logoUrl,
    admit = () => "accept",
    trustProxy = 0,
    mcp = "all",
  } = options;
  if (typeof name !== "string" || name.trim() === "") throw misconfigured("name must be the Company's name.");
  if (typeof description !== "string") throw misconfigured("description must be one line of text.");
  if (typeof admit !== "function") throw misconfigured('admit must be a function, such as (agent) => "accept".');
  const logoObjection = logoUrl === undefined ? undefined : new UrlPolicy(url).objection(logoUrl);
  if (logoObjection) throw misconfigured(`logoUrl ${logoObjection}.`);
  if (!Number.isInteger(trustProxy) || trustProxy < 0) {
    throw misconfigured("trustProxy must be the number of proxies in front of this server, such as 1.");
  }
  if (!["all", "agents", "off"].includes(mcp)) throw misconfigured('mcp must be "all", "agents" or "off".');

  const paths = readPaths(options.prefix);
  const scopes = readScopes(withBrowserScope(options));
  const auth = readAuth(options, url, scopes);
  const actions = readActions(options.actions, scopes);
  const confirmed = [...actions.values()].find((action) => action.confirm);
  if (confirmed && !auth.login) {
    throw misconfigured(`"${confirmed.name}" is confirmed on your own page, which needs signIn with a login.`);
  }

  const ownApi: Service = { type: "openapi", url: origin + paths.openapi, description, origin, resource: undefined };
  const ownMcp: Service = { type: "mcp", url: origin + paths.mcp, description, origin, resource: origin + paths.mcp };
  const own = actions.size === 0 ? [] : mcp === "off" ? [ownApi] : [ownApi, ownMcp];
  const services = [...own, ...readListedApis(options.apis, url)];
  return {
    ...{ origin, name, description, logoUrl, paths, scopes, auth, actions, services, admit, trustProxy },
    identifier: auth.issuer ?? origin,
    domain: url.host,
    domains: readDomains(options.domains, url, auth),
    mcp: own.includes(ownMcp) ? ownMcp : undefined,
    servesMcpClients: mcp === "all" && services.some(({ type }) => type === "mcp"),
    conversations: readConversations(options, auth),
    website: readWebsite(options, auth, actions, services.length > 0 || !!options.conversations),
    isBrowsingDisabled: options.website === "disabled",
    tasks: options.tasks,
    ...readNumbers(options),
  };
}

function readPaths(prefix = "/poppy"): Settings["paths"] {
  if (typeof prefix !== "string" || !/^(\/[\w~-][\w.~-]*)+$/.test(prefix)) {
    throw misconfigured(`prefix must be a path without a slash at its end, such as "/agents/poppy", not "${prefix}".`);
  }
  return Object.fromEntries(Object.entries(PATHS).map(([name, path]) => [name, prefix + path])) as Settings["paths"];
}

/** The origins whose `poppy.json` speaks for this Company. */
export function servedOrigins({ origin, domains }: Settings): string[] {
  return [origin, ...[...domains.values()].filter(({ mode }) => mode === "serve").map((domain) => domain.origin)];
}

export function hasOwnIssuer({ auth }: Settings): boolean {
  return !!auth.issuer && !auth.external;
}
