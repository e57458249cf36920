import { html } from "hono/html";
import type { Customer } from "../customers.ts";
import { type Dish, MENU } from "../menu.ts";
import { formatMoney, type Money } from "../money.ts";
import { type OrderView, priceOf } from "../orders.ts";
import { type Html, layout } from "./layout.ts";

const COURSES: Record<Dish["course"], string> = { noodles: "Noodles", side: "Sides", dessert: "Something sweet" };

export function homePage(customer: Customer | undefined, orders: readonly OrderView[]): Html {
  return layout(
    "Menu",
    html`<h1>Slow broth, brought to your door</h1>
<p class="lead">Lunch and dinner, Tuesday to Sunday. Change your mind until three hours before.</p>
<div class="columns">
<section class="card" aria-labelledby="orders">
<h2 id="orders">Your orders</h2>
${customer ? account(customer, orders) : html`<p>Log in to see what is on its way.</p><a class="button" href="/login">Log in</a>`}
</section>
<div>${Object.entries(COURSES).map(([course, title]) => menuSection(title, course))}</div>
</div>`,
  );
}

function menuSection(title: string, course: string): Html {
  const dishes = MENU.filter((dish) => dish.course === course).map(
    (dish) => html`<li>${priced(dish.name, dish.price)}
<p class="soft">${dish.description} ${dish.vegetarian && html`<span class="tag">Vegetarian</span>`}</p></li>`,
  );
  return html`<section><h2>${title}</h2><ul class="list dishes">${dishes}</ul></section>`;
}

function account(customer: Customer, orders: readonly OrderView[]): Html {
  return html`${orders.map(receipt)}
<p><a href="/poppy/agents">Connected agents</a></p>
<form class="row" method="post" action="/logout">
<span class="soft">${customer.name}</span><button class="quiet" type="submit">Log out</button>
</form>`;
}

function receipt({ id, slot, changeable, items, total }: OrderView): Html {
  return html`<article class="receipt">
<h3>${slot.label}</h3>
<p class="soft">Order ${id} · ${changeable ? "can still be changed" : "past its cut-off"}</p>
${items.map((line) => priced(`${line.quantity} × ${line.name}`, priceOf(line)))}
${priced("Delivery", slot.fee)}
<div class="total">${priced("Total", total)}</div>
</article>`;
}

function priced(label: string, price: Money): Html {
  return html`<div class="row"><span>${label}</span> <span class="price">${formatMoney(price)}</span></div>`;
}
