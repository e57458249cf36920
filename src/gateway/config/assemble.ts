import { canVouchFor } from "../../local/authority.ts";
import { printable } from "../../protocol/text.ts";
import { isLocalName, parseUrl } from "../../protocol/urls.ts";
import type { Api } from "../description/api.ts";
import type { Login, Plan } from "../plan.ts";
import { checkCompany } from "./company.ts";
import type { Mistakes } from "./mistakes.ts";
import { readServed } from "./operations.ts";
import { type Config, DEFAULT_PORT } from "./schema.ts";
import { readUpstream } from "./upstream.ts";
import type { Draft } from "./validate.ts";

/** Fills in the defaults, and checks the parts against each other and the description, if that could be read. */
export async function assemblePlan(draft: Draft, api: Api | undefined, mistakes: Mistakes): Promise<Plan> {
  const { config } = draft;
  const { description, logoUrl, versions, domains, mcp, trustProxy, limits, lifetimes, database } = config;
  const listen = listenOf(config);
  const origin = originOf(config);
  const name = config.name ?? nameOf(api);
  const numbers = { limits, lifetimes } as Pick<Plan["company"], "limits" | "lifetimes">;
  const company = { origin, name, description, logoUrl, versions, domains, mcp, trustProxy, ...numbers };
  const login = loginOf(config);
  const upstream = readUpstream(draft, api, origin, mistakes);
  const served = readServed(draft, api, mistakes);
  if (database && /^(?!postgres(ql)?:)[^/\\]+:\/\//i.test(database)) {
    mistakes.add(["database"], "database must be a file or a postgres:// URL.");
  }
  if (!draft.isSpoilt("origin")) checkListen(listen, origin, config, mistakes);
  await checkCompany(company, draft, mistakes);
  if (!api) throw mistakes.error();
  mistakes.throwIfAny();

  // A scope that opens nothing is not put before a customer.
  const needed = new Set(served.flatMap(({ scopes }) => scopes));
  const scopes = Object.fromEntries(Object.entries(config.scopes ?? {}).filter(([scope]) => needed.has(scope)));
  company.origin = new URL(origin).origin;
  return { company, listen, database, api, upstream, login, scopes, served };
}

export function nameOf(api: Api | undefined): string {
  return printable(api?.title ?? "", 100).trim() || "API";
}

export function originOf(config: Partial<Config>): string {
  const { https, port } = listenOf(config);
  return config.origin ?? `${https ? "https" : "http"}://localhost:${port}`;
}

/** A localhost origin with a port is taken to be the listener itself. */
function listenOf({ origin = "", listen = {} }: Partial<Config>): Plan["listen"] {
  const url = parseUrl(origin);
  const local = url?.port && isLocalName(url.hostname) ? url : undefined;
  const { port = Number(local?.port || DEFAULT_PORT), host, https = local?.protocol === "https:" } = listen;
  return { port, host, https };
}

function checkListen(
  { port, https }: Plan["listen"],
  origin: string,
  config: Partial<Config>,
  mistakes: Mistakes,
): void {
  if (port === 0 && !config.origin) {
    mistakes.add(["listen", "port"], "With port 0 the origin cannot be known. Give an origin, or another port.");
  }
  const urls = [origin, ...Object.keys(config.domains ?? {}).map((host) => `https://${host}`)];
  if (https && urls.flatMap((url) => parseUrl(url) ?? []).some(({ hostname }) => !canVouchFor(hostname))) {
    const fix = "For others, turn it off and put a TLS proxy in front.";
    mistakes.add(["listen", "https"], `The gateway serves HTTPS only for names under localhost or .test. ${fix}`);
  }
}

function loginOf({ login }: Partial<Config>): Login | undefined {
  if (!login) return undefined;
  const { issuer, clientId, clientSecret, scopes, parameters, accountClaim = "sub", device = false } = login;
  return { issuer, clientId, clientSecret, scopes, parameters, accountClaim, device };
}
