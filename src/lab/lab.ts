import { join } from "node:path";
import { openAuthority } from "../local/authority.ts";
import { Lifetime, type Shutdown } from "../local/lifetime.ts";
import { listen } from "../local/listener.ts";
import { localSecrets, secretsFor } from "../local/secret.ts";
import { isLocalName } from "../protocol/urls.ts";
import { databaseOf } from "../storage/database.ts";
import { describeDatabase } from "../storage/location.ts";
import { isReachable } from "../storage/readiness.ts";
import { openDatabase } from "./database.ts";
import { type Domain, originOf } from "./domain.ts";
import { Hosts } from "./hosts.ts";
import { openPlayground } from "./playground/index.ts";
import type { PlaygroundOptions } from "./playground/options.ts";
import { openPractice } from "./practice/index.ts";
import type { Site, SiteOptions } from "./site.ts";
import { STORES } from "./stores.ts";
import { draftHostsOf } from "./versions.ts";

const DEFAULT_PORT = 4400;
const PORTS_TO_TRY = 20;

export interface LabOptions {
  /** Holds the default database, the secret and the local authority. */
  home: string;
  /** Default: a local domain's port, or else the first free one from {@link DEFAULT_PORT}. */
  port?: number | undefined;
  /** The address to listen on. Default: loopback. */
  host?: string | undefined;
  /** Default: `localhost`, with the port. Any name outside `localhost` means public mode. */
  domain?: Domain | undefined;
  /** Serves TLS itself, with a certificate from the local authority. */
  https?: boolean | undefined;
  /** A SQLite file or a PostgreSQL URL. */
  db?: string | undefined;
  /** What a local playground is known by at public Companies. */
  identity?: PlaygroundOptions["identity"];
  /** Default: `Date.now`. */
  clock?: (() => number) | undefined;
  observe?: SiteOptions["observe"];
  onError: (error: unknown) => void;
}

/** Where a running lab is to be found. */
export interface LabInfo {
  mode: "local" | "public";
  playground: string;
  stores: Record<string, string>;
  port: number;
  addresses: string[];
  database: string;
  /** The path of the certificate to trust, under `https`. */
  ca: string | null;
}

export interface Lab {
  info: LabInfo;
  close(how?: Shutdown): Promise<void>;
}

type Closable = { close(how: Shutdown): Promise<void> };

/** Starts the stores and the playground, and resolves once they answer. */
export async function startLab(options: LabOptions): Promise<Lab> {
  const parts: Closable[] = [];
  const close = async (how: Shutdown = {}): Promise<void> => {
    for (const part of parts.splice(0)) await part.close(how);
  };
  try {
    return { info: await assemble(options, parts), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Leaves in `parts` whatever it opens, in the order in which to close it. */
async function assemble(options: LabOptions, parts: Closable[]): Promise<LabInfo> {
  const { home, host, https = false, db = join(home, "lab.db"), clock = Date.now, observe, onError } = options;
  const hostname = options.domain?.hostname ?? "localhost";
  const isLocal = isLocalName(hostname);
  const secrets = await localSecrets(home);
  const authority = https ? await openAuthority(home) : undefined;
  const storeNames = STORES.map(({ subdomain }) => `${subdomain}.${hostname}`);
  const tls = await authority?.issue([hostname, ...storeNames, ...storeNames.flatMap(draftHostsOf)]);
  const database = openDatabase(db);
  parts.push(database);

  // Origins may hold the port, so the sites can be made only once it is ours.
  const lifetime = new Lifetime(() => isReachable(databaseOf(database.storage)));
  const hosts = new Hosts(lifetime);
  const sites = new Map<string, Site>();
  const listener = await listen({ ports: portsToTry(options, isLocal), host, tls, fetch: hosts.fetch, onError });
  const closeSites = (how: Shutdown): Promise<unknown> =>
    Promise.all([...sites.values()].map((site) => site.close(how)));
  parts.unshift({ close: (how) => lifetime.shutDown(listener, how.drainSeconds ?? 0, () => closeSites(how)) });
  const { port, addresses } = listener;

  function optionsAt(subdomain: string): SiteOptions {
    const origin = originOf(https || !isLocal ? "https" : "http", options.domain ?? { hostname, port }, subdomain);
    const secret = secretsFor(`site ${subdomain}`, secrets);
    return { origin, secret, database, trustProxy: isLocal || https ? 0 : 1, clock, observe, onError };
  }
  async function addSite(subdomain: string, open: (site: SiteOptions) => Promise<Site>): Promise<string> {
    const own = optionsAt(subdomain);
    const site = await open(own);
    sites.set(own.origin, site);
    return own.origin;
  }
  const practice = await openPractice(optionsAt(""));
  const stores: Record<string, string> = {};
  for (const { subdomain, name, blurb, planner, open } of STORES) {
    stores[subdomain] = await addSite(subdomain, async (site) => {
      const card = { origin: site.origin, name, blurb, samples: planner.samples };
      return practice.watch(card, await open({ ...site, trace: practice.trace }));
    });
  }
  const known = STORES.map((store) => ({ ...store, origin: optionsAt(store.subdomain).origin }));
  const playground = await addSite("", async (site) =>
    practice.before(
      await openPlayground(site, { stores: known, landing: practice.landing, identity: options.identity }),
    ),
  );
  hosts.open(new Map([...sites].reverse()), Object.values(stores));

  const ca = authority?.certificatePath ?? null;
  return {
    mode: isLocal ? "local" : "public",
    playground,
    stores,
    port,
    addresses,
    database: describeDatabase(db),
    ca,
  };
}

function portsToTry({ port, domain, https }: LabOptions, isLocal: boolean): number[] {
  const chosen = port ?? (isLocal || https ? domain?.port : undefined);
  return chosen === undefined ? Array.from({ length: PORTS_TO_TRY }, (_, index) => DEFAULT_PORT + index) : [chosen];
}
