import { parseOwnOrigin, UrlPolicy } from "../net/policy.ts";
import { misconfigured } from "../protocol/errors.ts";
import { withDefaults } from "../protocol/numbers.ts";
import { isScopeName } from "../protocol/scopes.ts";
import type { Action } from "./actions/action.ts";
import { type Definition, definitionOf } from "./actions/definition.ts";
import type { CompanyOptions, Lifetimes, Limits, ScopeDefinition, SiteSignIn } from "./options.ts";

const DEFAULT_LIMITS: Limits = {
  bodyBytes: 1024 * 1024,
  operationInputBytes: 64 * 1024,
  jsonDepth: 64,
  jsonValues: 50_000,
  jwtBytes: 16 * 1024,
  metadataBytes: 100_000,
  metadataSeconds: 5,
  requestsPerUser: 600,
  requestsPerClient: 60_000,
  unverifiedRequests: 300,
  refreshesPerGrant: 60,
};

const DEFAULT_LIFETIMES: Lifetimes = {
  session: 24 * 60 * 60,
  accessToken: 60 * 60,
  grant: 90 * 24 * 60 * 60,
  code: 60,
  operation: 15 * 60,
  run: 20,
};

/** A timer that is set for much longer overflows, and fires at once. */
const MAX_TIMEOUT_SECONDS = 24 * 60 * 60;
const PREFIX = "/poppy";

export type Paths = Record<"api" | "openapi" | "authorize" | "consent" | "token" | "revoke", string>;

/** The options, checked and with their defaults. */
export interface Settings {
  /** Also the Company's identifier (3.2), and its issuer if it has one. */
  origin: string;
  domain: string;
  name: string;
  description: string;
  logoUrl: string | undefined;
  paths: Paths;
  scopes: ReadonlyMap<string, ScopeDefinition>;
  signIn: SiteSignIn | undefined;
  actions: ReadonlyMap<string, Definition>;
  admit: NonNullable<CompanyOptions["admit"]>;
  trustProxy: number;
  limits: Limits;
  lifetimes: Lifetimes;
}

export function readSettings(options: CompanyOptions): Settings {
  const url = parseOwnOrigin(options.origin);
  const { name, description = `The API of ${name}`, logoUrl, signIn, admit = () => "accept", trustProxy = 0 } = options;
  if (typeof name !== "string" || name.trim() === "") throw misconfigured("name must be the Company's name.");
  if (typeof description !== "string") throw misconfigured("description must be one line of text.");
  if (typeof admit !== "function") throw misconfigured('admit must be a function, such as (agent) => "accept".');
  const logoObjection = logoUrl === undefined ? undefined : new UrlPolicy(url).objection(logoUrl);
  if (logoObjection) throw misconfigured(`logoUrl ${logoObjection}.`);
  if (!Number.isInteger(trustProxy) || trustProxy < 0) {
    throw misconfigured("trustProxy must be the number of proxies in front of this server, such as 1.");
  }
  const scopes = readScopes(options.scopes);
  checkSignIn(signIn, scopes);
  const limits = withDefaults("limits", DEFAULT_LIMITS, options.limits);
  const lifetimes = withDefaults("lifetimes", DEFAULT_LIFETIMES, options.lifetimes);
  checkTimeout("limits.metadataSeconds", limits.metadataSeconds);
  checkTimeout("lifetimes.run", lifetimes.run);
  return {
    origin: url.origin,
    domain: url.host,
    name,
    description,
    logoUrl,
    paths: {
      api: `${PREFIX}/api`,
      openapi: `${PREFIX}/openapi.json`,
      authorize: `${PREFIX}/oauth/authorize`,
      consent: `${PREFIX}/oauth/consent`,
      token: `${PREFIX}/oauth/token`,
      revoke: `${PREFIX}/oauth/revoke`,
    },
    scopes,
    signIn,
    actions: readActions(options.actions, scopes),
    admit,
    trustProxy,
    limits,
    lifetimes,
  };
}

function checkTimeout(option: string, seconds: number): void {
  if (seconds > MAX_TIMEOUT_SECONDS) throw misconfigured(`${option} must be at most ${MAX_TIMEOUT_SECONDS} seconds.`);
}

function readScopes(given: CompanyOptions["scopes"] = {}): Settings["scopes"] {
  for (const [name, scope] of Object.entries(given)) {
    if (!isScopeName(name))
      throw misconfigured(`The scope "${name}" must be printable ASCII, without spaces or quotes.`);
    const isRated = ["none", "reversible", "irreversible"].includes(scope?.changes);
    if (!scope?.description || !isRated || typeof scope.personalData !== "boolean") {
      throw misconfigured(
        `The scope "${name}" needs a description, changes ("none", "reversible" or "irreversible") and personalData.`,
      );
    }
  }
  return new Map(Object.entries(given));
}

function checkSignIn(signIn: Settings["signIn"], scopes: Settings["scopes"]): void {
  if (!signIn) {
    if (scopes.size > 0) throw misconfigured("scopes need signIn, or no customer could grant them.");
  } else if (typeof signIn.account !== "function" || typeof signIn.loginUrl !== "function") {
    throw misconfigured("signIn needs two functions: account(request) and loginUrl(next).");
  } else if (scopes.size === 0) {
    throw misconfigured("signIn needs at least one entry in scopes, since a sign-in must grant one.");
  }
}

export function checkScopesExist(user: string, needed: readonly string[], scopes: Settings["scopes"]): void {
  const unknown = needed.find((scope) => !scopes.has(scope));
  if (unknown !== undefined) throw misconfigured(`${user} needs the scope "${unknown}". Add it to the option scopes.`);
}

function readActions(given: readonly Action[] = [], scopes: Settings["scopes"]): Settings["actions"] {
  if (!Array.isArray(given)) throw misconfigured("actions must be a list, such as [menu, myOrders].");
  const actions = new Map<string, Definition>();
  for (const action of given.map(definitionOf)) {
    if (actions.has(action.name)) throw misconfigured(`Two actions are named "${action.name}".`);
    checkScopesExist(`The action "${action.name}"`, action.scopes, scopes);
    // OpenAPI takes paths that differ only in their parameters' names for one path.
    const twin = [...actions.values()].find(
      ({ path }) => path.shape === action.path.shape && path.text !== action.path.text,
    );
    if (twin) throw misconfigured(`Spell ${twin.path.text} and ${action.path.text} alike: they are the same path.`);
    const rival = [...actions.values()].find(
      ({ method, path }) => method === action.method && path.text === action.path.text,
    );
    if (rival)
      throw misconfigured(`"${rival.name}" and "${action.name}" both use ${action.method} ${action.path.text}.`);
    actions.set(action.name, action);
  }
  return actions;
}

/** An object with a member for each scope, as documents list them. */
export function byScope<Value>({ scopes }: Settings, pick: (scope: ScopeDefinition) => Value): Record<string, Value> {
  return Object.fromEntries([...scopes].map(([name, scope]) => [name, pick(scope)]));
}
