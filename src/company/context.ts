import { Network } from "../net/network.ts";
import { InFlight } from "../protocol/in-flight.ts";
import { Keyring } from "../protocol/keyring.ts";
import { type Clock, readClock } from "../protocol/time.ts";
import { Tracer } from "../protocol/trace.ts";
import { CompanyStore } from "../storage/company/index.ts";
import { databaseOf } from "../storage/database.ts";
import { Blocklist } from "./admin/blocklist.ts";
import { ClientDirectory } from "./clients/directory.ts";
import { JwtHeaders } from "./clients/jwt-headers.ts";
import { Readers } from "./conversations/readers.ts";
import { KeptTokens } from "./login/kept-tokens.ts";
import { type Login, siteLogin } from "./login/login.ts";
import { oidcLogin } from "./login/oidc.ts";
import { Provider } from "./login/provider.ts";
import type { CompanyOptions } from "./options.ts";
import { Places } from "./places.ts";
import { RateLimiter } from "./rate-limits.ts";
import { Delegations } from "./sessions/delegations.ts";
import { Operators } from "./sessions/operator.ts";
import { readSettings, type Settings } from "./settings.ts";
import { ExternalTokens } from "./tokens/external.ts";

interface SignInParts {
  /** Set where customers use our own pages. */
  login?: Login;
  /** Set where another server is the issuer. */
  externalTokens?: ExternalTokens;
  provider?: Provider;
  /** Set with `signIn.oidc.keepTokens`. */
  keptTokens?: KeptTokens | undefined;
}

/** The parts of one Company. All that they hold in memory is a cache. */
export interface Context extends SignInParts {
  settings: Settings;
  clock: Clock;
  store: CompanyStore;
  keyring: Keyring;
  network: Network;
  clients: ClientDirectory;
  blocklist: Blocklist;
  jwtHeaders: JwtHeaders;
  delegations: Delegations;
  operators: Operators | undefined;
  limiter: RateLimiter;
  openReads: Places;
  readers: Readers;
  inFlight: InFlight;
  /** @internal */
  around: CompanyOptions["around"];
  trace: Tracer;
}

export function createContext(options: CompanyOptions<unknown>, isOneOfMany = false): Context {
  const settings = readSettings(options);
  const { origin, limits } = settings;
  // Naming an external issuer proves nothing, so among many it must not open the rows and keys of whoever has that name.
  const identifier = isOneOfMany ? origin : settings.identifier;
  const clock = readClock(options.clock);
  const store = new CompanyStore(databaseOf(options.storage), identifier);
  const network = new Network(new URL(origin), options.network);
  const trace = new Tracer("company", options, clock, { company: settings.domain });
  const limiter = new RateLimiter(store.traffic, limits, clock, (error) => trace.fault(error));
  const clients = new ClientDirectory(network, limiter, limits, clock);
  const keyring = new Keyring(options.secret, identifier);
  const parts: Context = {
    settings,
    clock,
    store,
    keyring,
    network,
    clients,
    blocklist: new Blocklist(store.admin, settings, clock),
    openReads: new Places(),
    jwtHeaders: new JwtHeaders(),
    delegations: new Delegations(clients),
    operators: options.operatorSignatures ? new Operators(network, limiter, limits, clock) : undefined,
    limiter,
    inFlight: new InFlight(),
    around: options.around,
    readers: new Readers(store, keyring, clock),
    trace,
  };
  return { ...parts, ...signInParts(parts, options) };
}

function signInParts(parts: Context, { network }: CompanyOptions<unknown>): SignInParts {
  const { settings, clock } = parts;
  const { login, external } = settings.auth;
  if (external) {
    const provider = new Provider(external.issuer, settings, clock, network);
    return { provider, externalTokens: new ExternalTokens(provider, external, settings, clock) };
  }
  if (!login || !("oidc" in login)) return login ? { login: siteLogin(login) } : {};
  const provider = new Provider(login.oidc.issuer, settings, clock, network);
  const keptTokens = login.oidc.keepTokens ? new KeptTokens(parts, provider, login.oidc) : undefined;
  return { provider, keptTokens, login: oidcLogin(provider, login.oidc, settings) };
}
