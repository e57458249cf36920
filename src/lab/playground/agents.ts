import { type Agent, type AgentOptions, createAgent, type User } from "papaver/agent";
import type { SiteOptions } from "../site.ts";
import type { Domains } from "./domains.ts";
import type { Inspector } from "./inspector/index.ts";
import { type PlaygroundOptions, Refusal } from "./options.ts";

const NO_IDENTITY =
  "A public Company must fetch this Agent's identity, and cannot reach it on your machine. Publish one, and start the lab with --client-id and --key.";
/** Below the library's defaults, since any visitor chooses whose documents are parsed. */
const LIMITS = { descriptionBytes: 2_000_000, responseBytes: 1_000_000, requestSeconds: 20 };

interface Parts extends Pick<AgentOptions, "currentUser">, Pick<PlaygroundOptions, "identity"> {
  domains: Domains;
  inspector: Inspector;
}

/** The playground's Personal Agent, and in local mode a second one with the hosted identity, for public Companies. */
export class Agents {
  readonly clientId: string;
  readonly whyNoPublicCompanies: string | null;
  readonly #own: Agent;
  readonly #hosted: Agent | undefined;
  readonly #all: Agent[];
  readonly #domains: Domains;
  readonly #inspector: Inspector;

  constructor(
    { origin, secret, database, clock, onError }: SiteOptions,
    { currentUser, identity, domains, inspector }: Parts,
  ) {
    const options: AgentOptions = {
      ...{ origin, secret, currentUser, clock, onError },
      name: "Papaver Playground",
      storage: database.storage,
      limits: LIMITS,
      trace: inspector.trace,
      network: { onExchange: inspector.onExchange },
    };
    this.#own = createAgent(options);
    this.#hosted =
      identity &&
      createAgent({
        ...options,
        prefix: "/poppy/hosted",
        identity: { ...identity, redirectUri: URL.parse("callback", identity.clientId)?.href },
      });
    this.#all = [this.#own, ...(this.#hosted ? [this.#hosted] : [])];
    this.#domains = domains;
    this.#inspector = inspector;
    this.clientId = this.#own.clientId;
    this.whyNoPublicCompanies = domains.isLocalMode && !identity ? NO_IDENTITY : null;
  }

  /** The Agent whose own path this is, if any. */
  serving(url: string): Agent | undefined {
    return this.#all.find((agent) => agent.handles(url));
  }

  usesHosted(domain: string): boolean {
    return this.#domains.isLocalMode && !this.#domains.isLocal(domain);
  }

  /** The visitor as one User, whichever Agent a Company calls for. */
  user(id: string): User {
    const users = this.#all.map((agent) => agent.user(id));
    const at = async <Result>(domain: string, work: (user: User) => Promise<Result>): Promise<Result> => {
      const agent = this.usesHosted(domain) ? this.#hosted : this.#own;
      if (!agent) throw new Refusal(NO_IDENTITY);
      return this.#inspector.about(domain, () => work(agent.user(id)));
    };
    return {
      id,
      connect: (domain, options) => at(domain, (user) => user.connect(domain, options)),
      signOut: (domain) => at(domain, (user) => user.signOut(domain)),
      companies: async () => (await Promise.all(users.map((user) => user.companies()))).flat(),
      pendingSignIns: async () => (await Promise.all(users.map((user) => user.pendingSignIns()))).flat(),
      erase: async (options) => void (await Promise.all(users.map((user) => user.erase(options)))),
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.#all.map((agent) => agent.close()));
  }
}
