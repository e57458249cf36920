import { SharedWork } from "../../protocol/shared-work.ts";
import { type Clock, SECOND } from "../../protocol/time.ts";
import type { AdminStore } from "../../storage/company/admin.ts";
import type { AgentIdentity } from "../caller.ts";
import type { Settings } from "../settings.ts";
import { namesOf } from "./agents.ts";

/** How long a replica goes by what it has read, and so the longest that a block takes to hold. */
const FRESH_FOR = 5 * SECOND;

/** The blocked Agents, cached so that a request costs no statement. A list that is too old is never used. */
export class Blocklist {
  readonly #store: AdminStore;
  readonly #settings: Settings;
  readonly #clock: Clock;
  readonly #reading = new SharedWork<ReadonlySet<string>>();
  #known: { agents: ReadonlySet<string>; at: number } | undefined;
  /** Counts this process's own changes, so that a read which began before one is not used after it. */
  #changes = 0;
  #isEnrolled = false;

  constructor(store: AdminStore, settings: Settings, clock: Clock) {
    this.#store = store;
    this.#settings = settings;
    this.#clock = clock;
  }

  async has(agent: AgentIdentity): Promise<boolean> {
    const known = this.#known;
    const isFresh = known && Math.abs(this.#clock() - known.at) < FRESH_FOR;
    const agents = isFresh ? known.agents : await this.#reading.run(String(this.#changes), () => this.#read());
    return agents.size > 0 && namesOf(agent).some((name) => agents.has(name));
  }

  forget(): void {
    this.#known = undefined;
    this.#changes++;
  }

  /** Makes the Company known to `openAdmin`, once, and before it has stored anything of any Agent. */
  async enrol(): Promise<void> {
    if (this.#isEnrolled) return;
    const { origin, conversations, lifetimes } = this.#settings;
    const keep = Math.ceil(lifetimes.conversation * SECOND);
    await this.#store.enrol({ origin, agent_name: conversations?.name ?? null, keep_conversations: keep });
    this.#isEnrolled = true;
  }

  async #read(): Promise<ReadonlySet<string>> {
    const changes = this.#changes;
    await this.enrol();
    const at = this.#clock();
    const agents = new Set((await this.#store.listBlocks()).map(({ agent }) => agent));
    if (changes === this.#changes) this.#known = { agents, at };
    return agents;
  }
}
