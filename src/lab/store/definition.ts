import type { Message, Reply, ScopeDefinition, TaskOptions } from "papaver/company";
import type { Plan, Planner, Read } from "../planner.ts";
import type { Site, SiteOptions } from "../site.ts";
import type { WebApp } from "../web/app.ts";
import type { StoreSite } from "./site/pages.ts";
import type { Tool } from "./tools.ts";

/** A fictional customer, the same in every copy. Whatever can change about them belongs in the state. */
export interface Customer {
  /** Lower-case letters. */
  id: string;
  name: string;
  /** For Mediated Sign-In. Both are printed on the website. */
  email: string;
  password: string;
}

/** What a Company Agent does about a message. */
export type Answer = Plan | ({ kind: "say" } & Reply);

/** A store, as the lab lists it. */
export interface Store {
  /** Stands before the lab's domain. */
  subdomain: string;
  name: string;
  /** One line. */
  blurb: string;
  planner: Planner;
  open(options: SiteOptions): Promise<Site>;
}

/** All that sets one store apart. `State` is one visitor's copy of its data, as plain JSON. */
export interface StoreDefinition<State, Who extends Customer> extends Omit<Store, "open"> {
  /** An SVG document. */
  logo: string;
  /** CSS that follows site/styles.ts, whose variables and classes it may set anew. */
  theme: string;
  /** The header's links, before the ones that every store has. */
  nav?: readonly { href: string; label: string }[];
  /** Name `"mediated"` in the `signInTypes` of at least one scope, and only of those that change nothing. */
  scopes: Record<string, ScopeDefinition>;
  /** The first is whom the first button of the login page logs in. */
  customers: readonly Who[];
  /** A new copy. Whoever is signed out sees one too. */
  seed(now: number): State;
  /** Brings a copy up to date before each use, as by booking the next delivery. It may alter `state` and give it back. */
  roll?(state: State, now: number): State;
  actions: readonly Tool<State, Who>[];
  /** Excluded tasks, and any skills. */
  tasks(origin: string): TaskOptions;
  assistant: {
    /** What the Company Agent can help with. */
    description: string;
    /** Is asked before the planner, for an answer with links, data or disclosures. Give nothing to pass. */
    answer?(message: Message, read: Read, at: { origin: string; now: number }): Promise<Answer | undefined>;
  };
  /** Adds `/` and the store's other pages. The kit has `/login`, `/logout`, `/for-agents` and `/sessions`. */
  pages(app: WebApp, site: StoreSite<State, Who>): void;
}
