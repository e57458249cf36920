import { misconfigured } from "../../protocol/errors.ts";
import { CLOSE_SECONDS } from "../../protocol/in-flight.ts";
import { SECOND, within } from "../../protocol/time.ts";
import type { Site, SiteOptions } from "../site.ts";
import { VERSIONS } from "../versions.ts";
import { createWebApp } from "../web/app.ts";
import { SignedCookie } from "../web/cookie.ts";
import { Agents } from "./agents.ts";
import { loadAssets } from "./assets.ts";
import { Checker } from "./checker.ts";
import { Domains } from "./domains.ts";
import { Inspector } from "./inspector/index.ts";
import { SUGGESTED_MODELS } from "./model/index.ts";
import type { PlaygroundOptions } from "./options.ts";
import { addRoutes } from "./routes.ts";
import type { Stage } from "./turn.ts";
import type { LabView } from "./view.ts";
import { Visits } from "./visits.ts";

/** A Personal Agent with a page. Each visitor is one of its Users. */
export async function openPlayground(
  site: SiteOptions,
  { stores, landing, identity }: PlaygroundOptions,
): Promise<Site> {
  const { origin, clock, onError, trustProxy } = site;
  const domains = new Domains(origin);
  if (identity && !domains.isLocalMode) {
    throw misconfigured("A public lab serves its own identity, so leave out --client-id and --key.");
  }
  const visits = await Visits.open(site);
  const cookie = new SignedCookie("visitor", site);
  const inspector = new Inspector(clock);
  const agents = new Agents(site, { currentUser: (request) => cookie.read(request), identity, domains, inspector });
  const byDomain = new Map(stores.map((store) => [new URL(store.origin).host, store]));
  const stage: Stage = { stores: byDomain, agents, domains, clock, onError };
  const checker = new Checker(stage, identity);
  const assets = loadAssets();

  const origins = stores.map((store) => store.origin).join(" ");
  const app = createWebApp(site, `script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ${origins}`);
  addRoutes(app, { stage, lab: describeLab(stage), cookie, visits, inspector, checker, trustProxy });
  app.get("*", async (c) => {
    if (assets.size === 0) return c.text("The playground's page has not been built. Run: npm run build", 503);
    const asset = assets.get(c.req.path);
    if (!asset) return c.notFound();
    const section = c.req.path === "/" ? await landing?.() : undefined;
    const body = section ? asset.body.replace("<!--landing-->", () => section) : asset.body;
    return c.body(body, 200, { "content-type": asset.type });
  });

  return {
    async fetch(request, info) {
      const agent = agents.serving(request.url);
      if (!agent) return app.fetch(request, info);
      // The sign-in callback is a step of the visit too. A Company that fetches our metadata sends no cookie.
      const visitor = await cookie.read(request);
      if (!visitor || !(await visits.read(visitor)).signingIn) return agent.fetch(request);
      return visits.change(visitor, (visit) => inspector.watch(visitor, visit, () => agent.fetch(request)));
    },
    async close({ seconds = CLOSE_SECONDS } = {}) {
      await within(seconds * SECOND, Promise.all([visits.idle(), checker.idle()]));
      await agents.close();
    },
  };
}

function describeLab({ stores, agents, domains }: Stage): LabView {
  return {
    mode: domains.isLocalMode ? "local" : "public",
    clientId: agents.clientId,
    whyNoPublicCompanies: agents.whyNoPublicCompanies,
    versions: [...VERSIONS],
    stores: [...stores].map(([domain, { name, blurb, origin, planner }]) => {
      return { name, domain, blurb, website: origin, samples: [...planner.samples] };
    }),
    models: SUGGESTED_MODELS,
  };
}
