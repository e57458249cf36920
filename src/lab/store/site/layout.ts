import { html } from "hono/html";
import type { Visitor } from "papaver/company";
import { customerOf } from "../accounts.ts";
import type { Customer, StoreDefinition } from "../definition.ts";
import { formatMoney, type Money } from "../money.ts";

/** Markup in which every interpolated value has been escaped. */
export type Html = ReturnType<typeof html>;

/** `body` goes into `<main>`, and brings its own `<h1>`. */
export interface Page {
  title: string;
  body: Html;
  status?: 200 | 400 | 403 | 404;
  /** A class for `<main>`. With "wide" it has no margins, and each `.wrap` in it has them. */
  className?: string;
}

type Frame = Pick<StoreDefinition<unknown, Customer>, "name" | "nav" | "customers">;

/** Without a `visitor`, the header says nothing of a login. */
export function layout(store: Frame, page: Page, path: string, visitor?: Visitor): Html {
  const { name, nav = [], customers } = store;
  const links = [...nav, { href: "/for-agents", label: "For agents" }, { href: "/sessions", label: "Sessions" }];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${page.title} · ${name}</title>
<link rel="icon" href="/logo.svg">
<link rel="stylesheet" href="/site.css">
</head>
<body>
<header class="masthead">
<a class="skip" href="#main">Skip to the content</a>
<p class="banner">A practice store. Nothing is charged or shipped.</p>
<div class="bar wrap">
<a class="brand" href="/"><img src="/logo.svg" alt="">${name}</a>
<nav aria-label="Main">${links.map(({ href, label }) => html`<a href="${href}"${href === path && html` aria-current="page"`}>${label}</a>`)}</nav>
${visitor && loginState(visitor, customerOf(customers, visitor.account))}
</div>
${visitor?.agent && html`<p class="note browsing">You are browsing as the agent at <strong>${visitor.agent.domain}</strong>.</p>`}
</header>
<main id="main" class="${page.className ?? ""}">${page.body}</main>
<footer class="colophon"><div class="wrap">
<p>${name} and its customers are fictional, and part of the Papaver lab. You have a copy of your own, which starts again after 24 hours without use.</p>
${visitor?.hasOwnLogin && !visitor.agent && html`<p><a href="/poppy/agents">Connected agents</a></p>`}
</div></footer>
</body>
</html>`;
}

function loginState({ agent }: Visitor, customer: Customer | undefined): Html {
  if (!customer) return html`${!agent && html`<a class="button quiet who" href="/login">Log in</a>`}`;
  return html`<div class="who"><span>${customer.name}</span> <a class="button quiet" href="/logout">Log out</a></div>`;
}

export function priced(label: string, price: Money): Html {
  return html`<div class="row"><span>${label}</span> <span class="price">${formatMoney(price)}</span></div>`;
}

/** A few words, and a way on. */
export function notice(title: string, text: string, back = "/"): Page {
  return {
    title,
    body: html`<div class="card narrow"><h1>${title}</h1><p>${text}</p><a class="button" href="${back}">Back to the store</a></div>`,
  };
}
