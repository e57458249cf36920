import { html } from "hono/html";
import type { Customer, StoreSite } from "../../store/index.ts";
import type { WebApp } from "../../web/app.ts";
import { accountOf } from "../accounts.ts";
import type { State } from "../state.ts";
import { ordersSection, recurringSection } from "./deliveries.ts";
import { billingSection, profileSection, supportSection } from "./details.ts";
import { tabs } from "./parts.ts";
import { basketPage, shopPage } from "./shop.ts";

type Input = (fields: URLSearchParams, params: Record<string, string>) => Record<string, unknown>;

const SECTIONS = [
  { path: "/account", title: "Recurring delivery", scope: "orders:read", render: recurringSection },
  { path: "/account/orders", title: "Orders", scope: "orders:read", render: ordersSection },
  { path: "/account/billing", title: "Invoices and cards", scope: "billing:read", render: billingSection },
  { path: "/account/profile", title: "Profile", scope: "account:read", render: profileSection },
  { path: "/account/support", title: "Support", scope: "account:read", render: supportSection },
];

export function addPages(app: WebApp, site: StoreSite<State, Customer>): void {
  app.get("/", site.page(shopPage));
  app.get("/basket", site.accountPage(["orders:read"], basketPage));
  const links = SECTIONS.map(({ path, title }) => [path, title] as const);
  for (const { path, title, scope, render } of SECTIONS) {
    const page = site.accountPage([scope], (visit, customer) => ({
      title,
      body: html`<h1>${title}</h1>${tabs("Your account", links, path)}<div class="qy-section">${render(accountOf(visit.state, customer), visit)}</div>`,
    }));
    app.get(path, page);
  }

  const form = (path: string, action: string, back: string, input: Input, done = back): unknown =>
    app.post(path, site.form(action, { input, done, back }));
  form("/basket/add/:product_id", "add_to_basket", "/", (_, params) => ({ ...params, quantity: 1 }), "/basket");
  form("/basket", "update_basket", "/basket", (fields) => ({ items: quantitiesIn(fields) }));
  form("/checkout", "checkout", "/basket", named("slot_id", "address_id", "payment_method_id"), "/account/orders");
  form("/account", "change_recurring_delivery", "/account", (fields) => ({
    ...named("weekday", "window", "address_id", "payment_method_id")(fields, {}),
    items: quantitiesIn(fields),
  }));
  form("/account/pause", "change_recurring_delivery", "/account", (fields) => ({ paused: flagIn(fields, "paused") }));
  form("/account/skip", "skip_recurring_delivery", "/account", named("date"));
  form("/account/orders/:order_id/move", "move_order", "/account/orders", named("slot_id"));
  form("/account/orders/:order_id/cancel", "cancel_order", "/account/orders", named());
  form("/account/billing", "set_default_payment_method", "/account/billing", named("payment_method_id"));
  form("/account/profile", "update_profile", "/account/profile", (fields) => ({
    ...named("phone")(fields, {}),
    substitutions: flagIn(fields, "substitutions"),
  }));
  form("/account/addresses", "add_address", "/account/profile", named("label", "street", "postcode"));
  form("/account/addresses/:address_id/remove", "remove_address", "/account/profile", named());
  form("/account/support", "open_support_case", "/account/support", named("subject", "message", "order_id"));
  form("/account/support/:case_id/close", "close_support_case", "/account/support", named());
}

/** The path's parameters, and those of these fields that are filled in. */
function named(...names: string[]): Input {
  return (fields, params) => ({
    ...Object.fromEntries([...fields].filter(([name, value]) => value && names.includes(name))),
    ...params,
  });
}

/** Any other word is passed on, for the action to refuse. */
function flagIn(fields: URLSearchParams, name: string): unknown {
  const value = fields.get(name) ?? undefined;
  return value === "true" || value === "false" ? value === "true" : value;
}

function quantitiesIn(fields: URLSearchParams): object[] {
  return [...fields].flatMap(([name, value]) => {
    if (name === "add" && value) return { product_id: value, quantity: 1 };
    const product_id = name.match(/^quantity\.(.+)/)?.[1];
    return product_id ? { product_id, quantity: /^\d+$/.test(value) ? Number(value) : value } : [];
  });
}
