import { html } from "hono/html";
import type { Visitor } from "papaver/company";
import { type Html, priced, type Visit } from "../../store/index.ts";
import type { Regular } from "../customers.ts";
import { type Kitchen, type OrderView, ordersOf, priceOf } from "../orders.ts";
import { upcomingSlots } from "../slots.ts";
import { changeForm } from "./change-form.ts";

export function ordersCard({ state, now, visitor, customerWith }: Visit<Kitchen, Regular>): Html {
  const customer = customerWith("orders:read");
  const orders = customer && ordersOf(state, customer, now);
  const { slots } = upcomingSlots(now);
  return html`<section class="card ticket" aria-labelledby="orders"><h2 id="orders">Your orders</h2>
${orders?.map((order) => html`${receipt(order)}${order.changeable && changeForm(order, slots)}`) ?? wayIn(visitor)}
</section>`;
}

function wayIn({ agent, account }: Visitor): Html {
  if (!agent) return html`<p>Log in to see what is on its way.</p><a class="button" href="/login">Log in</a>`;
  return html`<p>To see orders, sign in with <code>orders:read</code>${account === undefined && html` and <code>poppy:browser-sign-in</code>`}, and join a browser to the Session.</p>`;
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
