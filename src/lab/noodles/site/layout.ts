import { html } from "hono/html";
import { NAME } from "../brand.ts";
import { formatMoney, type Money } from "../money.ts";

/** Markup in which every interpolated value has been escaped. */
export type Html = ReturnType<typeof html>;

export function layout(title: string, body: Html): Html {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ${NAME}</title>
<link rel="icon" href="/logo.svg">
<link rel="stylesheet" href="/site.css">
</head>
<body>
<header>
<p class="banner">A practice store. Nothing is charged or shipped.</p>
<nav>
<a class="brand" href="/"><img src="/logo.svg" alt="">${NAME}</a>
<a href="/for-agents">For agents</a>
</nav>
</header>
<main>${body}</main>
<footer>${NAME} and its customers are fictional. It is part of the Papaver lab.</footer>
</body>
</html>`;
}

export function priced(label: string, price: Money): Html {
  return html`<div class="row"><span>${label}</span> <span class="price">${formatMoney(price)}</span></div>`;
}

/** How a form went. */
export function outcomePage(title: string, text: string): Html {
  return layout(
    title,
    html`<h1>${title}</h1><p class="lead">${text}</p><a class="button" href="/">See your orders</a>`,
  );
}

export function notFoundPage(): Html {
  return layout("Not found", html`<h1>That is not on the menu</h1><p class="lead"><a href="/">See what is.</a></p>`);
}
