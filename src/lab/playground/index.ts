import { createAgent, PapaverError, type User } from "papaver/agent";
import { z } from "zod";
import { randomSecret } from "../../protocol/ids.ts";
import type { Site, SiteOptions } from "../site.ts";
import { createWebApp } from "../web/app.ts";
import { SignedCookie } from "../web/cookie.ts";
import { loadAssets } from "./assets.ts";
import { Command } from "./command.ts";
import { Script } from "./script.ts";
import type { View } from "./view.ts";
import { addEntry, type Visit } from "./visit.ts";
import { IDLE_SECONDS, Visits } from "./visits.ts";

/** A scripted Personal Agent with a page. Each visitor is one of its Users. */
export async function openPlayground(options: SiteOptions, storeUrl: string): Promise<Site> {
  const { origin, secret, database, clock, onError } = options;
  const visits = await Visits.open(options);
  const cookie = new SignedCookie("visitor", options);
  const assets = loadAssets();

  const agent = createAgent({
    origin,
    name: "Papaver Playground",
    secret,
    storage: database.storage,
    currentUser: (request) => cookie.read(request),
    trace: (event) => visits.record(event),
    clock,
    onError,
  });

  async function play(user: User, visit: Visit, command: Command): Promise<string | undefined> {
    if (command.type === "say") addEntry(visit, { kind: "visitor", text: command.text });
    try {
      const store = await user.connect(new URL(storeUrl).host);
      try {
        return await new Script(store, visit, clock).obey(command);
      } finally {
        visit.company = { name: store.company.name, domain: store.company.domain, scopes: await store.grantedScopes() };
      }
    } catch (error) {
      onError(error);
      addEntry(visit, { kind: "problem", text: describeFault(error) });
      return undefined;
    }
  }

  function viewOf({ entries, steps, waiting, company }: Visit, redirect?: string): View {
    return { entries, steps, waiting, company, storeUrl, redirect };
  }

  const app = createWebApp(
    options,
    `script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ${storeUrl}`,
  );

  app.get("/api/visit", async (c) => {
    const visitor = (await cookie.read(c.req.raw)) ?? randomSecret("visitor");
    c.header("set-cookie", await cookie.set(visitor, IDLE_SECONDS));
    return c.json(viewOf(await visits.read(visitor)));
  });

  app.post("/api/visit", async (c) => {
    const visitor = await cookie.read(c.req.raw);
    if (!visitor) return c.text("Your visit has ended, or this browser keeps no cookies. Reload the page.", 403);
    const command = Command.safeParse(await c.req.json().catch(() => undefined));
    if (!command.success) return c.text(z.prettifyError(command.error), 400);
    const view = visits.change(visitor, async (visit) =>
      viewOf(visit, await play(agent.user(visitor), visit, command.data)),
    );
    return c.json(await view);
  });

  app.get("*", (c) => {
    if (assets.size === 0) return c.text("The playground's page has not been built. Run: npm run build", 503);
    const asset = assets.get(c.req.path);
    return asset ? c.body(asset.body, 200, { "content-type": asset.type }) : c.notFound();
  });

  return {
    async fetch(request, info) {
      if (!agent.handles(request.url)) return app.fetch(request, info);
      // The sign-in callback is a step of the visit too. A Company that fetches our metadata sends no cookie.
      const visitor = await cookie.read(request);
      return visitor ? visits.change(visitor, () => agent.fetch(request)) : agent.fetch(request);
    },
    close: agent.close,
  };
}

function describeFault(error: unknown): string {
  if (error instanceof PapaverError && error.code === "secret_mismatch") {
    return "This database was made with another secret. Start the lab with the same PAPAVER_HOME or PAPAVER_SECRET as then, or with a new --db.";
  }
  const isForVisitors = error instanceof PapaverError && !error.code.startsWith("storage_");
  return `I could not finish that. ${isForVisitors ? error.message : "The lab's terminal says why."}`;
}
