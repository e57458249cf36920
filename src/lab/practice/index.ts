import type { TraceEvent } from "papaver/company";
import type { Site, SiteOptions } from "../site.ts";

/** What the landing section says of a store. Its scopes and endpoints are read from its own documents. */
export interface StoreCard {
  origin: string;
  name: string;
  blurb: string;
  samples: readonly string[];
}

/**
 * What lets an Agent in any language practise: the landing section, hosted identities and `/traces`.
 *
 * ```ts
 * const practice = await openPractice(optionsOfTheLabsOwnDomain);
 * const store = practice.watch(card, await openStore({ ...options, trace: practice.trace }));
 * const home = practice.before(await openPlayground(options, { landing: practice.landing }));
 * ```
 */
export interface Practice {
  /** Each store's Company takes this as its `trace`. */
  trace(event: TraceEvent): void;
  /** Lists a store in the landing section. Serve the site that this gives in its place. */
  watch(card: StoreCard, store: Site): Site;
  /** Adds `/practice.css`, `/identities` and `/traces` to the site at the lab's own domain. */
  before(playground: Site): Site;
  /** HTML for `<!--landing-->` in the playground's page. It links its own stylesheet, so it needs `style-src 'self'`. */
  landing(): Promise<string>;
}

export async function openPractice(_options: SiteOptions): Promise<Practice> {
  return { trace() {}, watch: (_card, store) => store, before: (playground) => playground, landing: async () => "" };
}
