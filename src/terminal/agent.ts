import { join } from "node:path";
import {
  type Agent,
  type AgentOptions,
  type Connection,
  createAgent,
  type NetworkOptions,
  type Storage,
} from "papaver/agent";
import { sqlite } from "papaver/sqlite";
import type { Reply } from "../net/network.ts";
import { hasCode, misconfigured, PapaverError } from "../protocol/errors.ts";
import { POPPY_JSON_PATH } from "../protocol/urls.ts";
import { clientsOf, type Identity } from "./identity/documents.ts";
import { LOCAL_ORIGIN, localIdentities, localIdentityFor } from "./identity/local.ts";
import { publicIdentity, requirePublicIdentity } from "./identity/public.ts";
import { Vault } from "./identity/vault.ts";
import { type SignInFlow, type SignInRequest, startSignIn } from "./sign-in.ts";
import { FIRST_LOCAL_LOOK, firstAnswer, METADATA, readTarget, type Target, withNetwork } from "./target.ts";
import { clientKindFor } from "./versions.ts";

/** A home folder belongs to one person. */
const USER = "owner";

export interface TerminalOptions {
  home: string;
  onError(error: unknown): void;
  network?: NetworkOptions | undefined;
}

export interface VisitOptions {
  /** Whether the User typed this domain. Only then may it be a `localhost` name, never on a model's or a peer's word. */
  typed: boolean;
  /** The version of the protocol to speak. Default: the newest that both sides have. */
  version?: string | undefined;
}

/** The User at one Company. */
export interface Visit {
  connection: Connection;
  /** Use this, and not the connection's own. Connect again afterwards to see tools that are listed only signed in. */
  startSignIn(request: SignInRequest): Promise<SignInFlow>;
}

export interface KnownCompany {
  domain: string;
  signedIn: boolean;
}

/** One client of an identity, in the mode that its own `origin` sets. */
interface Client {
  identity: Identity;
  clientId: string;
  origin: string;
}

/** Each moves 500 rows. A damaged row is found again in every one. */
const MAX_RESEAL_ROUNDS = 20;

/** The Personal Agent that is kept in a home folder. Any number of processes may have it open. */
export class TerminalAgent {
  readonly vault: Vault;
  readonly #options: TerminalOptions;
  readonly #agents = new Map<string, Promise<Agent>>();
  readonly #flows = new Set<SignInFlow>();
  readonly #used = new Set<Agent>();
  #storage: Storage | undefined;
  #isResealed = false;

  constructor(options: TerminalOptions) {
    this.#options = options;
    this.vault = new Vault(options.home);
  }

  async connect(domain: string, { typed, version }: VisitOptions): Promise<Visit> {
    const target = readTarget(domain);
    if (target.isLocal && !typed) {
      throw new PapaverError("url_refused", `${target.host} is on this machine, which only the User may name.`);
    }
    const [identity, origin, wellKnown] = await (target.isLocal ? this.#findLocal(target) : this.#findPublic(target));
    const kind = clientKindFor(wellKnown, version);
    const clientId = identity.clients[kind];
    if (!clientId) {
      throw misconfigured(
        `${target.host} speaks draft 0.1 or 0.2, for which your identity needs a third file.\n` +
          `Make it with: papaver identity ${identity.clients.current} --drafts`,
      );
    }
    const client = clientAt(identity, clientId, origin);
    const connectBy = (agent: Agent): Promise<Connection> => agent.user(USER).connect(origin, { version });
    const usual = await this.#agent(client);
    const connection = await connectBy(usual);
    this.#used.add(usual);
    const reopen = async (redirectUri: string): Promise<{ agent: Agent; connection: Promise<Connection> }> => {
      const agent = await this.#create(client, redirectUri);
      return { agent, connection: connectBy(agent) };
    };
    const place = { connection, mayUseLoopback: kind === "current", reopen, onError: this.#options.onError };
    return { connection, startSignIn: async (request) => this.#track(await startSignIn(place, request)) };
  }

  async identities(): Promise<Identity[]> {
    return [(await publicIdentity(this.vault)) ?? [], await localIdentities(this.vault)].flat();
  }

  /** The domains that have been connected to, by name, under one identity or all. No Company is asked. */
  async companies(identity?: Identity): Promise<KnownCompany[]> {
    const signedIn = new Map<string, boolean>();
    for (const client of await this.#clients(identity)) {
      for (const each of await (await this.#agent(client)).user(USER).companies()) {
        signedIn.set(each.domain, each.signedIn || !!signedIn.get(each.domain));
      }
    }
    return [...signedIn.keys()].sort().map((domain) => ({ domain, signedIn: !!signedIn.get(domain) }));
  }

  /**
   * Signs out under every identity that has been there, and revokes. Gives false for a domain that none has. If the
   * Company cannot be told it throws, though the account is no longer used, and calling it again tries again.
   */
  async disconnect(domain: string): Promise<boolean> {
    const target = readTarget(domain);
    const hosts = target.origins.map((origin) => new URL(origin).host);
    const signOuts: Promise<void>[] = [];
    for (const client of await this.#clients()) {
      const known = await (await this.#agent(client)).user(USER).companies();
      if (known.some((each) => hosts.includes(each.domain))) signOuts.push(this.#signOut(client, target));
    }
    await Promise.allSettled(signOuts);
    return (await Promise.all(signOuts)).length > 0;
  }

  /** Also cancels the sign-ins that this process began. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#flows].map((flow) => flow.cancel()));
    // A command is over long before the library's timer would do this.
    await Promise.all([...this.#used].map((agent) => agent.maintain().catch(this.#options.onError)));
    this.#used.clear();
    await this.#reseal().catch(this.#options.onError);
    await Promise.allSettled([...this.#agents.values()].map(async (agent) => (await agent).close()));
    await this.#storage?.close();
  }

  /** During a change of secret, any command moves all that is kept, so that the old secret can then be dropped. */
  async #reseal(): Promise<void> {
    if (this.#isResealed || this.#agents.size === 0 || (await this.vault.secret()).length === 1) return;
    this.#isResealed = true;
    await this.vault.reseal();
    for (const client of await this.#clients(undefined)) {
      let hasMore = true;
      const trace: AgentOptions["trace"] = ({ step, details }) => {
        if (step === "secret") hasMore = details?.found !== 0;
      };
      const agent = await this.#create(client, undefined, trace);
      try {
        for (let round = 0; hasMore && round < MAX_RESEAL_ROUNDS; round++) await agent.maintain();
      } finally {
        await agent.close();
      }
    }
  }

  async #signOut({ identity, clientId }: Client, target: Target): Promise<void> {
    const found = target.isLocal ? this.#look(LOCAL_ORIGIN, target) : undefined;
    // An unreachable Company is signed out of all the same.
    const [origin = ""] = (await found?.catch(() => undefined)) ?? target.origins;
    await (await this.#agent(clientAt(identity, clientId, origin))).user(USER).signOut(origin);
  }

  async #findPublic(target: Target): Promise<[Identity, string, Reply]> {
    const identity = await requirePublicIdentity(this.vault);
    return [identity, ...(await this.#look(identity.clients.current, target))];
  }

  async #findLocal(target: Target): Promise<[Identity, string, Reply]> {
    const [origin, wellKnown] = await this.#look(LOCAL_ORIGIN, target).catch((cause: unknown) => {
      if (!hasCode(cause, "unreachable") || !cause.message.includes("ECONNREFUSED")) throw cause;
      const advice = "For the practice stores, run this in another terminal: papaver lab";
      throw new PapaverError("unreachable", `Nothing is listening at ${target.host}.\n${advice}`, { cause });
    });
    const identity = await withNetwork(LOCAL_ORIGIN, this.#options.network, (network) =>
      localIdentityFor(this.vault, network, origin),
    );
    return [identity, origin, wellKnown];
  }

  #look(ownOrigin: string, target: Target): Promise<[string, Reply]> {
    const budget = target.isLocal ? FIRST_LOCAL_LOOK : METADATA;
    return withNetwork(ownOrigin, this.#options.network, (network) =>
      firstAnswer(network, target, POPPY_JSON_PATH, budget),
    );
  }

  async #clients(only?: Identity): Promise<Client[]> {
    const identities = only ? [only] : await this.identities();
    return identities.flatMap((identity) => clientsOf(identity).map(([, id]) => clientAt(identity, id, id)));
  }

  #agent(client: Client): Promise<Agent> {
    const name = `${client.clientId} ${client.origin} ${client.identity.key.kid}`;
    const agent = this.#agents.get(name) ?? this.#create(client);
    this.#agents.set(name, agent);
    return agent;
  }

  async #create(
    { identity: { name, key }, clientId, origin }: Client,
    redirectUri?: string,
    trace?: AgentOptions["trace"],
  ): Promise<Agent> {
    const { onError, network } = this.#options;
    const secret = await this.vault.secret();
    this.#storage ??= sqlite(join(this.vault.folder, "agent.db"));
    const identity = { clientId, key, redirectUri };
    // The Agent's pages are served only on loopback, during a sign-in that the User began.
    const currentUser = (): string => USER;
    return createAgent({
      origin,
      name,
      identity,
      secret,
      storage: this.#storage,
      currentUser,
      onError,
      network,
      trace,
    });
  }

  #track(flow: SignInFlow): SignInFlow {
    const forget = (): boolean => this.#flows.delete(flow);
    this.#flows.add(flow);
    flow.result.then(forget, forget);
    return flow;
  }
}

/** An Agent's own origin sets its mode. A local one allows plain HTTP only if the Company or the lab uses that. */
function clientAt(identity: Identity, clientId: string, companyOrigin: string): Client {
  const isPlain = identity.scope === "local" && companyOrigin.startsWith("http:");
  return { identity, clientId, origin: isPlain ? LOCAL_ORIGIN : new URL(clientId).origin };
}
