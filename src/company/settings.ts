import { parseOwnOrigin, UrlPolicy } from "../net/policy.ts";
import { misconfigured } from "../protocol/errors.ts";
import type { Definition } from "./actions/definition.ts";
import type { ConversationOptions } from "./conversations/api.ts";
import { CORE } from "./dialect.ts";
import { DRAFTS } from "./drafts/index.ts";
import type { Admission, CompanyOptions, Lifetimes, Limits } from "./options.ts";
import { readActions } from "./settings/actions.ts";
import { type Auth, readAuth } from "./settings/auth.ts";
import { readConversations, readWebsite, withBrowserScope } from "./settings/channels.ts";
import { readNumbers } from "./settings/numbers.ts";
import { readScopes, type ScopeGroups, type Scopes } from "./settings/scopes.ts";
import { type Domain, readDomains, readListedApis, type Service } from "./settings/services.ts";
import { chooseDialects, type Edition, type Several, toEditions, under } from "./settings/versions.ts";
import type { TaskOptions } from "./tasks/api.ts";
import type { WebsiteOptions } from "./website/api.ts";

/** Each under the prefix, and shared by all versions. */
const PATHS = {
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
  prefix: string;
  paths: typeof PATHS;
  /** The first is the well-known document of `origin`. */
  editions: Several<Edition>;
  scopes: Scopes;
  /** Those of all versions, since a sign-in request names none. */
  scopeGroups: ScopeGroups;
  auth: Auth;
  actions: ReadonlyMap<string, Definition>;
  /** All that any version lists in `apis`, our own first. */
  services: readonly Service[];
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
  const { name, description, logoUrl, admit, trustProxy, mcp, prefix } = readPlainOptions(options, url);

  const paths = readPaths(prefix);
  const { versions = [CORE.version] } = options;
  const dialects = chooseDialects(versions, [CORE, ...DRAFTS], "versions");
  const scopes = readScopes(withBrowserScope(options));
  const auth = readAuth(
    options,
    url,
    scopes,
    dialects.some(({ issuer }) => issuer),
  );
  for (const { issuer } of dialects) issuer?.checkAuth(auth);
  const actions = readActions(options.actions, scopes);
  const confirmed = [...actions.values()].find((action) => action.confirm);
  if (confirmed && !auth.login) {
    throw misconfigured(`"${confirmed.name}" is confirmed on your own page, which needs signIn with a login.`);
  }

  const withoutPar = auth.requirePar && dialects.find(({ knowsPar }) => !knowsPar);
  if (withoutPar) {
    throw misconfigured(
      `Agents of ${withoutPar.version} cannot push a request. Drop it from versions, or auth.requirePar.`,
    );
  }

  const listed = readListedApis(options.apis, url, dialects);
  const isEachListed = dialects.every(({ version }) => listed.some(({ versions }) => versions.includes(version)));
  const website = readWebsite(options, auth, actions, actions.size > 0 || isEachListed || !!options.conversations);
  const offer = { origin, prefix, description, mcp, hasActions: actions.size > 0, listed, website };
  const editions = toEditions(dialects, offer);
  const services = [...new Set(editions.flatMap((edition) => edition.services))];
  return {
    ...{ origin, name, description, logoUrl, paths, scopes, auth, actions, services, admit, trustProxy },
    ...{ prefix, editions, website },
    scopeGroups: new Map(dialects.flatMap(({ issuer }) => [...(issuer?.scopeGroups(scopes) ?? [])])),
    identifier: auth.issuer ?? origin,
    domain: url.host,
    domains: readDomains(options.domains, url, auth, dialects),
    servesMcpClients: mcp === "all" && services.some(({ type }) => type === "mcp"),
    conversations: readConversations(options, auth),
    isBrowsingDisabled: options.website === "disabled",
    tasks: options.tasks,
    ...readNumbers(options),
  };
}

/** Those that depend on no other option. */
function readPlainOptions(options: CompanyOptions<unknown>, origin: URL) {
  const {
    name,
    description = `The API of ${name}`,
    logoUrl,
    admit = (): Admission => "accept",
    trustProxy = 0,
    mcp = "all",
    prefix = "/poppy",
  } = options;
  if (typeof name !== "string" || name.trim() === "") throw misconfigured("name must be the Company's name.");
  if (typeof description !== "string") throw misconfigured("description must be one line of text.");
  if (typeof admit !== "function") throw misconfigured('admit must be a function, such as (agent) => "accept".');
  const logoObjection = logoUrl === undefined ? undefined : new UrlPolicy(origin).objection(logoUrl);
  if (logoObjection) throw misconfigured(`logoUrl ${logoObjection}.`);
  if (!Number.isInteger(trustProxy) || trustProxy < 0) {
    throw misconfigured("trustProxy must be the number of proxies in front of this server, such as 1.");
  }
  if (!["all", "agents", "off"].includes(mcp)) throw misconfigured('mcp must be "all", "agents" or "off".');
  return { name, description, logoUrl, admit, trustProxy, mcp, prefix };
}

function readPaths(prefix: string): Settings["paths"] {
  if (typeof prefix !== "string" || !/^(\/[\w~-][\w.~-]*)+$/.test(prefix)) {
    throw misconfigured(`prefix must be a path without a slash at its end, such as "/agents/poppy", not "${prefix}".`);
  }
  return under(prefix, PATHS);
}

export function hasOwnIssuer({ auth }: Settings): boolean {
  return !!auth.issuer && !auth.external;
}
