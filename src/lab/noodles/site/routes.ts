import type { Action, Company } from "papaver/company";
import type { SiteOptions } from "../../site.ts";
import { createWebApp, type WebApp } from "../../web/app.ts";
import { LOGO } from "../brand.ts";
import { CUSTOMERS, findCustomer } from "../customers.ts";
import type { Inbox } from "../inbox.ts";
import type { OrderBook } from "../order-book.ts";
import { viewOf } from "../orders.ts";
import { upcomingSlots } from "../slots.ts";
import { readChange } from "./change-form.ts";
import { forAgentsPage } from "./for-agents.ts";
import { homePage } from "./home.ts";
import { notFoundPage, outcomePage } from "./layout.ts";
import { loginPage } from "./login.ts";
import type { Logins } from "./logins.ts";
import { ordersCard } from "./orders-card.ts";
import { STYLES } from "./styles.ts";

interface Shop {
  company: Company;
  actions: readonly Action[];
  book: OrderBook;
  logins: Logins;
  inbox: Inbox;
}

/** The pages that customers see. None of them runs a script. */
export function createWebsite(options: SiteOptions, { company, actions, book, logins, inbox }: Shop): WebApp {
  const { origin, clock } = options;
  const app = createWebApp(options, "style-src 'self'; img-src 'self'");

  // `identify` stands in for the login check: it knows our own login, a joined browser and an Agent that fetches.
  app.get("/", async (c) => {
    const visit = await company.website.identify(c.req.raw, c.env);
    if (!visit.ok) return visit.response;
    const { visitor } = visit;
    const customer = visitor.scopes.includes("orders:read") ? findCustomer(visitor.account) : undefined;
    const orders = customer && (await book.list(customer, clock())).map((order) => viewOf(order, clock()));
    return c.html(homePage(ordersCard(visitor, orders, upcomingSlots(clock()))));
  });

  // The same action as at the API. A person confirms its terms on a page, and a joined browser's Agent approves them.
  app.post("/orders/:id", async (c) => {
    const fields = new URLSearchParams(await c.req.text());
    const change = readChange(c.req.param("id"), fields);
    const acted = await company.website.act(c.req.raw, "change_order", change, { ...c.env, fields });
    switch (acted.status) {
      case "done":
        return c.redirect("/changed", 303);
      case "refused":
        return c.html(outcomePage("Nothing was changed", acted.message), 400);
      case "needs_login":
        return c.redirect("/login", 303);
      case "answered":
        return acted.response;
    }
  });

  app.get("/changed", (c) => c.html(outcomePage("Your order is changed", "The kitchen has the new ticket.")));

  app.get("/for-agents", async (c) => c.html(forAgentsPage(origin, actions, await inbox.latest())));

  app.get("/login", async (c) => {
    const next = ownUrl(c.req.query("next"), origin);
    return c.html(loginPage(next, await company.agentSigningIn(next, c.env)));
  });

  app.post("/login", async (c) => {
    const form = new URLSearchParams(await c.req.text());
    // A client that submits the form without pressing a button means the first one.
    const customer = form.has("customer") ? findCustomer(form.get("customer")) : CUSTOMERS[0];
    if (!customer) return c.text("There is no such test customer.", 400);
    c.header("set-cookie", await logins.logIn(customer));
    return c.redirect(ownUrl(form.get("next"), origin), 303);
  });

  app.post("/logout", async (c) => {
    await company.website.signOut(c.req.raw);
    c.header("set-cookie", await logins.logOut());
    return c.redirect("/", 303);
  });

  app.get("/site.css", (c) => c.body(STYLES, 200, { "content-type": "text/css; charset=utf-8" }));
  app.get("/logo.svg", (c) => c.body(LOGO, 200, { "content-type": "image/svg+xml" }));
  app.notFound((c) => c.html(notFoundPage(), 404));
  return app;
}

/** Anyone can write a link to the login page, so it leads on only to this site. A bare path such as "//x" would not. */
function ownUrl(next: string | null | undefined, origin: string): string {
  const url = URL.parse(next ?? "/", origin);
  return url?.href.startsWith(`${origin}/`) ? url.href : `${origin}/`;
}
