import type { Action, Company } from "papaver/company";
import type { SiteOptions } from "../../site.ts";
import { createWebApp, type WebApp } from "../../web/app.ts";
import { LOGO } from "../brand.ts";
import { CUSTOMERS, findCustomer } from "../customers.ts";
import type { Inbox } from "../inbox.ts";
import type { OrderBook } from "../order-book.ts";
import { viewOf } from "../orders.ts";
import { forAgentsPage } from "./for-agents.ts";
import { homePage } from "./home.ts";
import { notFoundPage } from "./layout.ts";
import { loginPage } from "./login.ts";
import type { Logins } from "./logins.ts";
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

  app.get("/", async (c) => {
    const customer = await logins.customerOf(c.req.raw);
    const orders = customer ? await book.list(customer, clock()) : [];
    const views = orders.map((order) => viewOf(order, clock()));
    return c.html(homePage(customer, views));
  });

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
