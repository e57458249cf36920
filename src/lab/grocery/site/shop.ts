import { html } from "hono/html";
import { type Customer, formatMoney, type Html, type Page, type Visit } from "../../store/index.ts";
import { accountOf } from "../accounts.ts";
import { AISLES, type Product, searchProducts } from "../catalogue.ts";
import { dollars, MINIMUM_ORDER } from "../pricing.ts";
import type { State } from "../state.ts";
import { basketView, recurringView } from "../views.ts";
import { artOf } from "./art.ts";
import { addressAndCard, button, capitalized, empty, goods, slotSelect, sum, tabs, unseen } from "./parts.ts";

const FEW = 5;
const IN_THE_CRATE = ["leeks", "sourdough", "quinces", "milk", "carrots"];

export function shopPage({ state, query, customerWith }: Visit<State, Customer>): Page {
  const words = query.get("q")?.slice(0, 100) ?? "";
  const aisle = AISLES.find((aisle) => aisle === query.get("aisle"));
  const customer = customerWith("orders:read");
  const account = customer && accountOf(state, customer);
  const products = searchProducts(words, aisle);
  const recurring = account && recurringView(account);
  const aisles = AISLES.map((aisle) => [`/?aisle=${aisle}`, capitalized(aisle)] as const);
  const shelves = products.map((product) => shelf(product, state.stock[product.id] ?? 0, account?.basket[product.id]));
  const body = html`<section class="qy-hero"><div><h1>Good things, by the crate.</h1>
<p>Order by eight in the evening, and we bring it round tomorrow. Orders start at ${dollars(MINIMUM_ORDER)}.</p>
${recurring && html`<p><a href="/account">Your recurring delivery</a> ${recurring.paused ? "is paused" : html`comes on <strong>${recurring.slot.label}</strong>`}.</p>`}
</div><div class="qy-stall"><div class="qy-crate">${IN_THE_CRATE.map(artOf)}</div></div></section>
<div class="qy-finder">${tabs("Aisles", [["/", "Everything"], ...aisles], aisle ? `/?aisle=${aisle}` : words ? "" : "/")}
<form class="qy-inline" role="search" action="/"><input type="search" name="q" value="${words}" maxlength="100" aria-label="Search the shop" placeholder="Honey, bread…"><button type="submit">Search</button></form></div>
${products.length ? html`<h2 class="qy-hidden">Products</h2><ul class="qy-shelves">${shelves}</ul>` : empty("lemons", "Nothing by that name", `We found no "${words}" on our shelves.`)}`;
  return { title: "Shop", body };
}

function shelf({ id, name, size, aisle, price, description }: Product, stock: number, inBasket = 0): Html {
  const flag = inBasket ? `${inBasket} in your basket` : stock > 0 && stock <= FEW && `Only ${stock} left`;
  return html`<li id="${id}"><div class="qy-art qy-${aisle}">${artOf(id)}${flag && html`<span class="qy-flag">${flag}</span>`}<span class="qy-price">${dollars(price)}</span></div>
<h3>${name}</h3><p class="soft">${size} · ${description}</p>
${stock ? button(`/basket/add/${id}`, html`Add to basket${unseen(name)}`) : html`<div class="qy-gone soft">Sold out</div>`}</li>`;
}

export function basketPage({ state, now, customerWith }: Visit<State, Customer>, customer: Customer): Page {
  const account = accountOf(state, customer);
  const { items, subtotal, short_of_minimum: short } = basketView(account);
  const checkout = html`<form class="qy-stack" method="post" action="/checkout">${slotSelect("Delivery slot", state, now)}
${addressAndCard(account, customerWith)}<button type="submit">Review the order</button></form>`;
  const filled = html`<div class="qy-columns">
<form class="card" method="post" action="/basket">${goods(items, { editable: true })}${sum("Before delivery", subtotal, "qy-total")}
<div class="qy-split"><button class="quiet" type="submit">Update the basket</button> <span class="soft">0 takes a product out.</span></div></form>
<section class="card"><h2>Check out</h2>
${short.amount ? html`<p class="note">Add ${formatMoney(short)} more to reach our minimum order of ${dollars(MINIMUM_ORDER)}.</p><a href="/">Back to the shop</a>` : checkout}</section></div>`;
  return {
    title: "Your basket",
    body: html`<h1>Your basket</h1>${items.length ? filled : empty("quinces", "Nothing in it yet", "The quinces are very good this week.")}`,
  };
}
