import { PapaverError } from "../../protocol/errors.ts";
import type { KnownCompany, TerminalAgent, Visit } from "../agent.ts";
import { readTarget, type Target } from "../target.ts";

/** What the person who set the server up allows. No tool changes it. */
export interface Allowance {
  /** If there are any, no others may be used. */
  domains: readonly Target[];
  /** Whether any name under `localhost` may be used too. */
  local: boolean;
}

/** The Agent, as far as a model may point it anywhere. */
export class Companies {
  readonly #agent: TerminalAgent;
  readonly #allowance: Allowance;

  constructor(agent: TerminalAgent, allowance: Allowance) {
    this.#agent = agent;
    this.#allowance = allowance;
  }

  async connect(domain: string): Promise<Visit> {
    return this.#agent.connect(await this.#admit(domain), { typed: true });
  }

  async disconnect(domain: string): Promise<boolean> {
    return this.#agent.disconnect(await this.#admit(domain));
  }

  async list(): Promise<KnownCompany[]> {
    const known = await this.#agent.companies();
    const listed = this.#allowance.domains.map(({ host }) => ({ domain: host, signedIn: false }));
    const unvisited = listed.filter(({ domain }) => !known.some((each) => each.domain === domain));
    return [...known.filter(({ domain }) => listed.length === 0 || this.#isNamed(readTarget(domain))), ...unvisited];
  }

  /** Gives the address to use, which keeps the scheme if the person typed one. */
  async #admit(domain: string): Promise<string> {
    const target = readTarget(domain);
    const { domains } = this.#allowance;
    const [origin, ...others] = domains.find(({ host }) => host === target.host)?.origins ?? [];
    if (this.#isNamed(target)) return origin && others.length === 0 ? origin : domain;
    if (domains.length > 0) throw refused(target, "is not among the domains that the user gave to papaver mcp");
    // A local Company is known only if the person once named it or gave --local.
    if (!target.isLocal || (await this.#agent.companies()).some((each) => each.domain === target.host)) return domain;
    throw refused(
      target,
      "is on this machine. Only the user can allow that, by giving papaver mcp this domain or --local",
    );
  }

  #isNamed({ host, isLocal }: Target): boolean {
    return (isLocal && this.#allowance.local) || this.#allowance.domains.some((each) => each.host === host);
  }
}

/** One name for all the ways to write a domain. What is no domain is refused later, when it is used. */
export function hostOf(domain: string): string {
  try {
    return readTarget(domain).host;
  } catch {
    return domain;
  }
}

function refused({ host }: Target, reason: string): PapaverError {
  return new PapaverError("url_refused", `${host} ${reason}.`);
}
