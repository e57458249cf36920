import { createWebApp, type WebApp } from "../../web/app.ts";
import type { Customer } from "../definition.ts";
import { SHARED_INBOX } from "../mediated.ts";
import { forAgentsPage } from "./for-agents.ts";
import { layout } from "./layout.ts";
import { loginPage, logoutPage } from "./login.ts";
import { createStoreSite, NOT_FOUND, type Parts } from "./pages.ts";
import { sessionsPage } from "./sessions.ts";
import { STYLES } from "./styles.ts";

/** The pages that customers see. None of them runs a script. */
export function createWebsite<State, Who extends Customer>(parts: Parts<State, Who>): WebApp {
  const { store, options, company, actions, logins, inbox, log, isLocal } = parts;
  const { origin } = options;
  const app = createWebApp(options, "style-src 'self'; img-src 'self'");
  const site = createStoreSite(parts);

  app.get(
    "/for-agents",
    site.page(async ({ request }) => {
      const copy = await logins.copyOf(request);
      const emails = await inbox.latest([...(copy ? [copy] : []), ...(isLocal ? [SHARED_INBOX] : [])]);
      return forAgentsPage(store, { origin, actions, copy, emails, isLocal });
    }),
  );

  app.get(
    "/sessions",
    site.page(async ({ request, visitor }) => {
      if (visitor.agent) return sessionsPage(undefined);
      const copy = await logins.copyOf(request);
      return sessionsPage(copy ? await log.of(copy) : { sessions: [], signIns: [] });
    }),
  );

  app.get("/login", async (c) => {
    const next = ownUrl(c.req.query("next"), origin);
    return c.html(layout(store, loginPage(store.customers, next, await company.agentSigningIn(next, c.env)), "/login"));
  });

  app.post("/login", async (c) => {
    const form = new URLSearchParams(await c.req.text());
    // A client that submits the form without pressing a button means the first one.
    const customer = store.customers.find(({ id }) => id === (form.get("customer") ?? id));
    if (!customer) return c.text("There is no such test customer.", 400);
    for (const cookie of await logins.logIn(c.req.raw, customer)) c.header("set-cookie", cookie, { append: true });
    return c.redirect(ownUrl(form.get("next"), origin), 303);
  });

  app.get("/logout", site.page(logoutPage));

  app.post("/logout", async (c) => {
    await company.website.signOut(c.req.raw);
    c.header("set-cookie", await logins.logOut());
    return c.redirect("/", 303);
  });

  app.get("/site.css", (c) => c.body(STYLES + store.theme, 200, { "content-type": "text/css; charset=utf-8" }));
  app.get("/logo.svg", (c) => c.body(store.logo, 200, { "content-type": "image/svg+xml" }));
  store.pages(app, site);
  app.notFound((c) => c.html(layout(store, NOT_FOUND, c.req.path), 404));
  return app;
}

/** Anyone can write a link to the login page, so it leads on only to this site. A bare path such as "//x" would not. */
function ownUrl(next: string | null | undefined, origin: string): string {
  const url = URL.parse(next ?? "/", origin);
  return url?.href.startsWith(`${origin}/`) ? url.href : `${origin}/`;
}
