import { join } from "node:path";
import { type Company, type CompanyOptions, createCompany } from "papaver/company";
import { canVouchFor, openAuthority } from "../local/authority.ts";
import { Lifetime, type Shutdown } from "../local/lifetime.ts";
import { type ListenOptions, listen } from "../local/listener.ts";
import { localSecrets, secretsFor } from "../local/secret.ts";
import { parseOwnOrigin } from "../net/policy.ts";
import { misconfigured } from "../protocol/errors.ts";
import { within } from "../protocol/time.ts";
import { isLocalName } from "../protocol/urls.ts";
import { describeDatabase, openStorage } from "../storage/location.ts";
import { actionsOf } from "./actions.ts";
import { companyOptions } from "./company-options.ts";
import { withCustomerToken } from "./customer-token.ts";
import type { Plan } from "./plan.ts";
import { UpstreamClient } from "./upstream/client.ts";
import { createSigner, JWKS_PATH, type Signer } from "./upstream/identity.ts";

/** Longer than it takes to give up on a database. Slow lookups go on after it. */
const FIRST_UPKEEP_MS = 6000;

export interface GatewayOptions {
  /** Holds the default database, the secret and the local authority. */
  home: string;
  /** Default: `Date.now`. */
  clock?: (() => number) | undefined;
  /** Adds the log and telemetry to the Company's options. */
  observe?: ((options: CompanyOptions) => CompanyOptions) | undefined;
  onError: (error: unknown) => void;
}

/** Where a running gateway is to be found, and what it serves. */
export interface GatewayInfo {
  mode: "local" | "public";
  origin: string;
  upstream: string;
  /** Where the upstream finds the key of the signed header, if it gets one. */
  jwks: string | null;
  /** To register at the login's provider. */
  redirectUri: string | null;
  operations: { name: string; http: string; scopes: readonly string[]; needsApproval: boolean }[];
  port: number;
  addresses: string[];
  database: string;
  /** The path of the certificate to trust, under `https`. */
  ca: string | null;
}

export interface Gateway {
  info: GatewayInfo;
  close(how?: Shutdown): Promise<void>;
}

type Closable = { close(how: Shutdown): Promise<void> };

/** Serves the plan's API as a Company, and resolves once it answers. */
export async function startGateway(plan: Plan, options: GatewayOptions): Promise<Gateway> {
  const parts: Closable[] = [];
  const close = async (how: Shutdown = {}): Promise<void> => {
    for (const part of parts.splice(0).reverse()) await part.close(how);
  };
  try {
    return { info: await assemble(plan, options, parts), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Leaves in `parts` whatever it opens. */
async function assemble(plan: Plan, options: GatewayOptions, parts: Closable[]): Promise<GatewayInfo> {
  const { home, clock = Date.now, observe = (given) => given, onError } = options;
  const { upstream, database = join(home, "gateway.db") } = plan;
  const { origin, hostname } = parseOwnOrigin(plan.company.origin);
  const { tls, ca } = await certify(plan, home);
  const secret = secretsFor("gateway", await localSecrets(home));
  const signer = await createSigner(secret, origin, upstream.url, clock);

  const { storage, close } = openStorage(database);
  parts.push({ close });
  const client = new UpstreamClient({
    ...{ upstream, signer, onError },
    withToken: (account, send) => withCustomerToken(company, account, send),
  });
  parts.push(client);
  const actions = actionsOf(plan, client);
  const settings = companyOptions(plan);
  const company: Company = createCompany(observe({ ...settings, actions, secret, storage, clock, onError }));
  parts.push(company);
  // Finds a database that cannot be used now, and takes up what the last run left unknown.
  await within(FIRST_UPKEEP_MS, company.maintain());

  const { port: wanted, host } = plan.listen;
  const lifetime = new Lifetime(company.ready);
  const listener = await listen({ ports: [wanted], host, tls, fetch: front(company, signer, lifetime), onError });
  parts.splice(parts.indexOf(company), 1, {
    close: (how) => lifetime.shutDown(listener, how.drainSeconds ?? 0, () => company.close(how)),
  });
  return {
    mode: isLocalName(hostname) ? "local" : "public",
    origin,
    upstream: upstream.url,
    jwks: upstream.identity === "signed-header" ? origin + JWKS_PATH : null,
    redirectUri: settings.signIn ? `${origin}/poppy/login/callback` : null,
    operations: actions.map(({ name, http, scopes, needsApproval }) => ({ name, http, scopes, needsApproval })),
    port: listener.port,
    addresses: listener.addresses,
    database: describeDatabase(database),
    ca,
  };
}

async function certify(plan: Plan, home: string): Promise<{ tls: ListenOptions["tls"]; ca: string | null }> {
  if (!plan.listen.https) return { tls: undefined, ca: null };
  const { origin, domains = {} } = plan.company;
  const names = [origin, ...Object.keys(domains).map((host) => `https://${host}`)].map((url) => new URL(url).hostname);
  if (!names.every(canVouchFor)) {
    throw misconfigured(
      "The gateway serves HTTPS only for names under localhost or .test. For others, use a TLS proxy.",
    );
  }
  const authority = await openAuthority(home);
  return { tls: await authority.issue(names), ca: authority.certificatePath };
}

function front(company: Company, { jwks }: Signer, lifetime: Lifetime): ListenOptions["fetch"] {
  return (request, { address }) => {
    const path = ["GET", "HEAD"].includes(request.method) && new URL(request.url).pathname;
    if (path === JWKS_PATH) return Response.json(jwks, { headers: { "cache-control": "max-age=300" } });
    return lifetime.answer(request) ?? company.fetch(request, { address });
  };
}
