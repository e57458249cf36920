import { AsyncLocalStorage } from "node:async_hooks";
import { LRUCache } from "lru-cache";
import type { TraceEvent } from "papaver/agent";
import type { Exchange as RawExchange } from "../../../net/exchanges.ts";
import { SECOND } from "../../../protocol/time.ts";
import type { Dossier, Inspection } from "../view.ts";
import { latest, type Visit } from "../visit.ts";
import { maskExchange } from "./exchanges.ts";
import { sessionIn } from "./sessions.ts";

const MAX_EXCHANGES = { count: 100, characters: 250_000 };
const MAX_STEPS = { count: 150, characters: 50_000 };
const MAX_BODY = 4000;
const MAX_DOCUMENT = 64_000;
/** Of one Company, in all the versions that visitors have pinned. */
const MAX_DOCUMENTS = 24;
const MAX_CACHED = 20_000_000;
/**
 * The Agent's upkeep serves all Users. Its timer is set by a `connect` or a `signOut`, whose async context it keeps,
 * and fires a minute later. By then that context must record nothing.
 */
const STEP_LIFETIME = 55 * SECOND;

interface Scope {
  visitor: string;
  visit: Visit;
  /** Set while the Agent is at work on one Company. */
  domain?: string;
  /** By `performance.now()`. */
  until: number;
}

/** Records what the Agent does in the visit for which it does it. */
export class Inspector {
  readonly #scope = new AsyncLocalStorage<Scope>();
  readonly #clock: () => number;
  /** By domain. They are public, and the Agent's cache of them is shared, so most visitors never fetch them. */
  readonly #documents = new LRUCache<string, Dossier["documents"]>({
    max: 100,
    maxSize: MAX_CACHED,
    sizeCalculation: (documents) => JSON.stringify(documents).length,
  });

  constructor(clock: () => number) {
    this.#clock = clock;
  }

  watch<Result>(visitor: string, visit: Visit, work: () => Promise<Result>): Promise<Result> {
    visit.sessions = Object.fromEntries(Object.entries(visit.sessions).filter(([domain]) => isListed(visit, domain)));
    return this.#within({ visitor, visit, until: Infinity }, work);
  }

  /** For the Agent's `connect` and `signOut`. */
  about<Result>(domain: string, work: () => Promise<Result>): Promise<Result> {
    const scope = this.#scope.getStore();
    return scope ? this.#within({ ...scope, domain, until: performance.now() + STEP_LIFETIME }, work) : work();
  }

  readonly onExchange = (raw: RawExchange): void => {
    const scope = this.#current();
    if (!scope) return;
    const { visit } = scope;
    const company = scope.domain ?? companyAt(visit, raw.url);
    const exchange = maskExchange(raw, company, this.#clock(), MAX_BODY);
    visit.exchanges = latest([...visit.exchanges, { ...exchange, id: ++visit.lastId }], MAX_EXCHANGES);
    const session = sessionIn(exchange);
    // A Session may begin while the Company is being connected, and so before it is listed.
    if (session && (scope.domain || isListed(visit, company))) visit.sessions[company] = session;
    if (scope.domain && isPublicDocument(raw)) this.#keepDocument(company, raw);
  };

  readonly trace = ({ user, at, step, section, ok, message, company, details }: TraceEvent): void => {
    const scope = this.#current();
    if (!scope || scope.visitor !== user) return;
    const { visit } = scope;
    // Each command connects anew, mostly from the Agent's cache. That is news only once.
    if (details?.cached && visit.steps.some((known) => known.message === message)) return;
    const numbered = { at, step, section, ok, message, ...(company && { company }), id: ++visit.lastId };
    visit.steps = latest([...visit.steps, numbered], MAX_STEPS);
  };

  inspect({ companies, sessions, exchanges, steps }: Visit): Inspection {
    const dossiers = companies.map(({ name, domain }) => {
      return { name, domain, documents: this.#documents.get(domain) ?? [], session: sessions[domain] ?? null };
    });
    return { companies: dossiers, exchanges, steps };
  }

  #keepDocument(domain: string, raw: RawExchange): void {
    const { purpose, section, target, response } = maskExchange(raw, domain, this.#clock(), MAX_DOCUMENT);
    if (!response) return;
    const title = purpose === "API call" ? "API description" : purpose;
    const others = (this.#documents.get(domain) ?? []).filter((document) => document.target !== target);
    const document = { title, section, target, body: response.body, isCut: response.isCut };
    this.#documents.set(domain, [...others, document].slice(-MAX_DOCUMENTS));
  }

  #current(): Scope | undefined {
    const scope = this.#scope.getStore();
    return scope && performance.now() < scope.until ? scope : undefined;
  }

  async #within<Result>(scope: Scope, work: () => Promise<Result>): Promise<Result> {
    try {
      return await this.#scope.run(scope, work);
    } finally {
      scope.until = 0;
    }
  }
}

function isPublicDocument({ method, request, response }: RawExchange): boolean {
  const isAnonymous = !request.headers.some(([name]) => /^(authorization|poppy-session|cookie)$/i.test(name));
  return method === "GET" && response?.status === 200 && isAnonymous;
}

function isListed({ companies }: Visit, domain: string): boolean {
  return companies.some((company) => company.domain === domain);
}

function companyAt({ companies }: Visit, url: string): string {
  const host = URL.parse(url)?.host ?? "";
  const domains = companies.map(({ domain }) => domain);
  return domains.includes(host) ? host : (domains.find((domain) => host.endsWith(`.${domain}`)) ?? host);
}
