import { DocumentCache } from "../net/cache.ts";
import { Network } from "../net/network.ts";
import type { Description } from "../openapi/description.ts";
import { Keyring } from "../protocol/keyring.ts";
import { type Clock, readClock } from "../protocol/time.ts";
import { Tracer } from "../protocol/trace.ts";
import { AgentStore } from "../storage/agent/index.ts";
import { databaseOf } from "../storage/database.ts";
import { CORE, type Dialect } from "./dialect.ts";
import type { Profile } from "./discovery/profile.ts";
import { DRAFTS } from "./drafts/index.ts";
import { hostedKeys } from "./identity/hosted.ts";
import { IdentityKeys, type Keys } from "./identity/keys.ts";
import { OperatorSigner } from "./identity/operator.ts";
import { Prover } from "./oauth/dpop.ts";
import { OpenedTokens } from "./oauth/opened.ts";
import type { AgentOptions } from "./options.ts";
import { Holds } from "./sessions/patience.ts";
import { SessionSigner } from "./sessions/signer.ts";
import { readSettings, type Settings } from "./settings.ts";

/** The parts of one Agent. All that they hold in memory is a cache. */
export interface Context {
  settings: Settings;
  /** The versions that it speaks. */
  dialects: readonly Dialect[];
  clock: Clock;
  store: AgentStore;
  keyring: Keyring;
  network: Network;
  keys: Keys;
  signer: SessionSigner;
  prover: Prover;
  opened: OpenedTokens;
  operator: OperatorSigner | undefined;
  holds: Holds;
  profiles: DocumentCache<Profile>;
  /** The `resource` of each service that has tokens of its own. */
  services: DocumentCache<string | undefined>;
  descriptions: DocumentCache<Description>;
  trace: Tracer;
}

export function createContext(options: AgentOptions<unknown>): Context {
  const settings = readSettings(options);
  const clock = readClock(options.clock);
  const store = new AgentStore(databaseOf(options.storage), settings.clientId);
  const keyring = new Keyring(options.secret, settings.clientId);
  const keys = options.identity ? hostedKeys(options.identity.key) : new IdentityKeys(store.keys, keyring, clock);
  return {
    settings,
    dialects: [CORE, ...DRAFTS],
    clock,
    store,
    keyring,
    network: new Network(new URL(settings.origin), options.network),
    keys,
    signer: new SessionSigner(settings.clientId, keys, clock),
    prover: new Prover(clock),
    opened: new OpenedTokens(),
    operator: options.operatorSignatures ? new OperatorSigner(settings.origin, keyring, clock) : undefined,
    holds: new Holds(clock),
    profiles: new DocumentCache({ clock, maxEntries: 1000, maxBytes: 8_000_000 }),
    services: new DocumentCache({ clock, maxEntries: 2000, maxBytes: 4_000_000, remembers: () => true }),
    descriptions: new DocumentCache({
      clock,
      maxEntries: 500,
      maxBytes: Math.ceil(2 * settings.limits.descriptionBytes),
    }),
    trace: new Tracer("agent", options, clock),
  };
}
