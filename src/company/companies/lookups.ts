import { LRUCache } from "lru-cache";
import { messageOf, PapaverError } from "../../protocol/errors.ts";
import { SharedWork } from "../../protocol/shared-work.ts";
import { type Clock, MINUTE, SECOND, within } from "../../protocol/time.ts";
import type { DeploymentStore } from "../../storage/company/deployment.ts";
import type { CompaniesOptions, FoundCompany } from "./api.ts";
import { hostOf } from "./hosts.ts";

const PATIENCE = 5 * SECOND;
export const MAX_KNOWN_HOSTS = 100_000;

/** Calls `find`. Made-up hosts share one allowance, which a host that is known to be a Company's does not need. */
export class Lookups {
  readonly #find: CompaniesOptions<unknown>["find"];
  readonly #perSecond: number;
  readonly #store: DeploymentStore;
  readonly #clock: Clock;
  readonly #known = new LRUCache<string, true>({ maxSize: MAX_KNOWN_HOSTS, sizeCalculation: () => 1 });
  readonly #recalling = new SharedWork<void>();
  #recallAt = 0;
  #second = { number: 0, used: 0 };

  constructor(find: CompaniesOptions<unknown>["find"], perSecond: number, store: DeploymentStore, clock: Clock) {
    this.#find = find;
    this.#perSecond = perSecond;
    this.#store = store;
    this.#clock = clock;
  }

  /** Gives `"busy"` past the allowance. A lookup that finds a Company gives its share back. */
  async rationed(host: string): Promise<FoundCompany<unknown> | undefined | "busy"> {
    if (this.#known.get(host)) return this.find(host);
    const number = Math.floor(this.#clock() / SECOND);
    if (number !== this.#second.number) this.#second = { number, used: 0 };
    const second = this.#second;
    if (second.used >= this.#perSecond) {
      await this.#recalling.run("", () => this.#recall());
      return this.#known.has(host) ? this.find(host) : "busy";
    }
    second.used++;
    const found = await this.find(host);
    if (found && this.#known.has(host)) second.used--;
    return found;
  }

  async find(host: string): Promise<FoundCompany<unknown> | undefined> {
    try {
      const answer = await within(PATIENCE, Promise.all([this.#find(host)]));
      if (!answer) throw new Error(`no answer within ${PATIENCE / SECOND} seconds`);
      const found = answer[0] ?? undefined;
      if (found && lists(found, host)) this.#known.set(host, true);
      else this.#known.delete(host);
      return found;
    } catch (cause) {
      throw new PapaverError("unreachable", `find failed for ${host}: ${messageOf(cause)}`, { cause });
    }
  }

  /** So that a process which starts during a flood still serves the Companies that have Sessions. */
  async #recall(): Promise<void> {
    if (this.#clock() < this.#recallAt) return;
    this.#recallAt = this.#clock() + MINUTE;
    for (const host of (await this.#store.listActive(MAX_KNOWN_HOSTS)).map(hostOf)) {
      if (host) this.#known.set(host, true);
    }
  }
}

export function lists({ origin, domains }: FoundCompany<unknown>, host: string): boolean {
  return hostOf(origin) === host || Object.keys(domains ?? {}).some((name) => name.toLowerCase() === host);
}
