import { type Clock, MINUTE, SECOND, within } from "../../protocol/time.ts";
import type { Tracer } from "../../protocol/trace.ts";
import type { DeploymentStore } from "../../storage/company/deployment.ts";
import type { Directory } from "./directory.ts";
import { hostOf } from "./hosts.ts";

const LANES = 4;
/** After this a Company's upkeep goes on by itself, so that one slow `recover` or turn holds up no other Company. */
const PATIENCE = 2 * SECOND;
/** Workers may drop a run without ever settling it. */
const GIVEN_UP = 10 * MINUTE;

/** The upkeep of a deployment. It wakes only the Companies for which storage has something overdue. */
export class Rounds {
  readonly #store: DeploymentStore;
  readonly #directory: Directory;
  readonly #clock: Clock;
  readonly #trace: Tracer;
  /** When each upkeep that is still going on began. */
  readonly #running = new Map<string, number>();
  #isStopped = false;

  constructor(store: DeploymentStore, directory: Directory, clock: Clock, trace: Tracer) {
    this.#store = store;
    this.#directory = directory;
    this.#clock = clock;
    this.#trace = trace;
  }

  /** Resolves once every Company has had its turn, with the work that may still be going on. */
  async begin(): Promise<Promise<void>[]> {
    const due = (await this.#store.listOverdue(this.#clock())).values();
    const begun: Promise<void>[] = [];
    const lane = async (): Promise<void> => {
      for (const origin of due) {
        if (this.#isStopped) return;
        const work = this.#maintain(origin);
        begun.push(work);
        await within(PATIENCE, work);
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    return begun;
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #maintain(origin: string): Promise<void> {
    const host = hostOf(origin);
    const since = this.#running.get(origin);
    if (!host || (since !== undefined && this.#clock() < since + GIVEN_UP)) return;
    this.#running.set(origin, this.#clock());
    try {
      const instance = await this.#directory.borrow(host);
      // The database may also hold Companies of other deployments.
      if (instance?.context.settings.origin === origin && !this.#isStopped) await instance.company.maintain();
    } catch (error) {
      this.#trace.fault(error);
    } finally {
      this.#running.delete(origin);
    }
  }
}
