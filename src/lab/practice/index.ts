import type { TraceEvent } from "papaver/company";
import { isLocalName } from "../../protocol/urls.ts";
import type { Site, SiteOptions } from "../site.ts";
import { createWebApp } from "../web/app.ts";
import { Identities } from "./identities/records.ts";
import { addIdentityRoutes } from "./identities/routes.ts";
import { landingSection } from "./landing/section.ts";
import { readServed, type StoreCard } from "./landing/served.ts";
import { onlyLocalPage, STYLESHEET } from "./page.ts";
import { STYLES } from "./styles.ts";
import { RequestLog } from "./traces/log.ts";
import { addTraceRoutes } from "./traces/routes.ts";

const OWN_PATHS = /^\/(practice\.css|traces(\.json)?|identities(\/.*)?)$/;
const TRACE_PATHS = /^\/traces(\.json)?$/;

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

/** `options` are those of the lab's own domain. */
export async function openPractice(options: SiteOptions): Promise<Practice> {
  const { origin, clock } = options;
  const isLocal = isLocalName(new URL(origin).hostname);
  const stores: { card: StoreCard; site: Site }[] = [];
  const log = new RequestLog(clock);
  let landing: string | undefined;

  const app = createWebApp(options, "style-src 'self'; img-src 'self'; form-action 'self'");
  app.get(STYLESHEET, (c) => c.body(STYLES, 200, { "content-type": "text/css; charset=utf-8" }));
  if (isLocal) {
    addIdentityRoutes(app, await Identities.open(options), origin);
    addTraceRoutes(app, log, () => stores.map(({ card }) => subdomainOf(card)));
  } else {
    app.all("*", onlyLocalPage);
  }

  return {
    trace: (event) => log.record(event),
    watch(card, site) {
      stores.push({ card, site });
      if (!isLocal) return site;
      const store = subdomainOf(card);
      return {
        fetch(request, info) {
          const { pathname, searchParams } = new URL(request.url);
          if (!TRACE_PATHS.test(pathname)) return log.during(store, request, () => site.fetch(request, info));
          searchParams.set("store", store);
          return Response.redirect(`${origin}${pathname}?${searchParams}`, 307);
        },
        close: (how) => site.close(how),
      };
    },
    before: (playground) => ({
      fetch: (request, info) => (OWN_PATHS.test(new URL(request.url).pathname) ? app : playground).fetch(request, info),
      close: (how) => playground.close(how),
    }),
    async landing() {
      if (landing === undefined) {
        const served = await Promise.all(stores.map(({ card, site }) => readServed(card, site)));
        landing = String(await landingSection(served, { origin, isLocal }));
      }
      return landing;
    },
  };
}

function subdomainOf({ origin }: StoreCard): string {
  return new URL(origin).hostname.replace(/\..*/, "");
}
