import { LRUCache } from "lru-cache";
import { parseOwnOrigin } from "../../net/policy.ts";
import { messageOf, misconfigured, PapaverError } from "../../protocol/errors.ts";
import { SharedWork } from "../../protocol/shared-work.ts";
import { type Clock, SECOND } from "../../protocol/time.ts";
import type { Tracer } from "../../protocol/trace.ts";
import type { FoundCompany } from "./api.ts";
import { hostOf } from "./hosts.ts";
import type { Instance, Instances } from "./instances.ts";
import { type Lookups, lists, MAX_KNOWN_HOSTS } from "./lookups.ts";

const MAX_MISSES = 10_000;
/** So that a broken lookup or configuration is not tried and reported again by every request. */
const FAILURE_FRESHNESS = 2 * SECOND;

/** What a host is: a Company's origin, a further domain of the Company at `main`, nobody's, or not to be told. */
interface Entry {
  instance?: Instance;
  main?: string;
  error?: unknown;
  staleAt: number;
}

interface Parts {
  lookups: Lookups;
  instances: Instances;
  clock: Clock;
  trace: Tracer;
  freshness: number;
  maxCompanies: number;
}

/** Which Company has which host. Each kind of answer has its own cache, so made-up hosts evict no Company. */
export class Directory {
  readonly #parts: Parts;
  readonly #companies: LRUCache<string, Entry>;
  readonly #domains = cacheOf(MAX_KNOWN_HOSTS);
  readonly #misses = cacheOf(MAX_MISSES);
  readonly #loading = new SharedWork<Entry>();
  /** Counts calls of `forget`. A lookup that began before one is neither joined nor kept. */
  #epoch = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#companies = cacheOf(parts.maxCompanies);
  }

  /** Only a host's own lookup says whose it is, and only an origin's own says which domains it has. Both must agree. */
  async get(host: string): Promise<Instance | undefined> {
    const { instance, main } = await this.#entry(host);
    if (!main) return instance;
    const owner = (await this.#entry(main)).instance;
    return owner?.context.settings.domains.has(host) ? owner : undefined;
  }

  /** For upkeep, which must not push the Companies that are in use out of the cache. */
  async borrow(host: string): Promise<Instance | undefined> {
    const cached = this.#companies.peek(host);
    if (cached && cached.staleAt > this.#parts.clock()) return cached.instance;
    return this.#read(host, await this.#parts.lookups.find(host)).instance;
  }

  forget(host: string): void {
    this.#epoch++;
    const main = this.#domains.peek(host)?.main;
    const further = this.#companies.peek(main ?? host)?.instance?.context.settings.domains.keys() ?? [];
    for (const each of [host, main ?? host, ...further]) this.#drop(each);
  }

  async #entry(host: string): Promise<Entry> {
    const cached = this.#misses.get(host) ?? this.#companies.get(host) ?? this.#domains.get(host);
    const isFresh = cached && cached.staleAt > this.#parts.clock();
    const entry = isFresh ? cached : await this.#loading.run(`${this.#epoch} ${host}`, () => this.#load(host));
    if (entry.error) throw entry.error;
    return entry;
  }

  async #load(host: string): Promise<Entry> {
    const { lookups, clock, trace, freshness } = this.#parts;
    const [epoch, staleAt] = [this.#epoch, clock() + freshness];
    let entry: Entry;
    try {
      const found = await lookups.rationed(host);
      if (found === "busy") return { error: tooMany(), staleAt };
      entry = { ...this.#read(host, found), staleAt };
    } catch (error) {
      trace.fault(error);
      entry = { error, staleAt: clock() + Math.min(freshness, FAILURE_FRESHNESS) };
    }
    if (epoch !== this.#epoch) return entry;
    this.#drop(host);
    (entry.instance ? this.#companies : entry.main ? this.#domains : this.#misses).set(host, entry);
    return entry;
  }

  #read(host: string, found: FoundCompany<unknown> | undefined): Pick<Entry, "instance" | "main"> {
    if (!found) return {};
    try {
      const { origin } = parseOwnOrigin(found.origin);
      if (!lists(found, host)) {
        this.#parts.trace.fault(misconfigured(`find gave ${origin} for ${host}, which is not among its domains.`));
        return {};
      }
      if (hostOf(origin) !== host) return { main: hostOf(origin) };
      const kept = this.#companies.peek(host)?.instance;
      const isSame = found.revision !== undefined && kept?.revision === found.revision;
      return { instance: isSame ? kept : this.#parts.instances.make(found) };
    } catch (cause) {
      throw new PapaverError("invalid_configuration", `The Company at ${host}: ${messageOf(cause)}`, { cause });
    }
  }

  #drop(host: string): void {
    for (const cache of [this.#companies, this.#domains, this.#misses]) cache.delete(host);
  }
}

/** Unlike `max`, `maxSize` allocates nothing for entries that never come. */
function cacheOf(entries: number): LRUCache<string, Entry> {
  return new LRUCache({ maxSize: entries, sizeCalculation: () => 1 });
}

function tooMany(): PapaverError {
  return new PapaverError("unreachable", "Too many unknown hosts are being asked for (limit unknownHostsPerSecond).");
}
