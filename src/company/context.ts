import { Network } from "../net/network.ts";
import { Keyring } from "../protocol/keyring.ts";
import { type Clock, readClock } from "../protocol/time.ts";
import { Tracer } from "../protocol/trace.ts";
import { CompanyStore } from "../storage/company/index.ts";
import { databaseOf } from "../storage/database.ts";
import { ClientDirectory } from "./clients/directory.ts";
import type { CompanyOptions } from "./options.ts";
import { RateLimiter } from "./rate-limits.ts";
import { Delegations } from "./sessions/delegations.ts";
import { readSettings, type Settings } from "./settings.ts";

/** The parts of one Company. All that they hold in memory is a cache. */
export interface Context {
  settings: Settings;
  clock: Clock;
  store: CompanyStore;
  keyring: Keyring;
  network: Network;
  clients: ClientDirectory;
  delegations: Delegations;
  limiter: RateLimiter;
  trace: Tracer;
}

export function createContext(options: CompanyOptions): Context {
  const settings = readSettings(options);
  const clock = readClock(options.clock);
  const store = new CompanyStore(databaseOf(options.storage), settings.origin);
  const network = new Network(new URL(settings.origin), options.network);
  const limiter = new RateLimiter(store.traffic, settings.limits, clock);
  const clients = new ClientDirectory(network, limiter, settings.limits, clock);
  return {
    settings,
    clock,
    store,
    keyring: new Keyring(options.secret, settings.origin),
    network,
    clients,
    delegations: new Delegations(clients),
    limiter,
    trace: new Tracer("company", options, clock, { company: settings.domain }),
  };
}
