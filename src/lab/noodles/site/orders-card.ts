import { html } from "hono/html";
import type { Visitor } from "papaver/company";
import { findCustomer } from "../customers.ts";
import { type OrderView, priceOf } from "../orders.ts";
import type { Slot } from "../slots.ts";
import { changeForm } from "./change-form.ts";
import { type Html, priced } from "./layout.ts";

/** `orders` is missing if the visitor may not see them. */
export function ordersCard(visitor: Visitor, orders: readonly OrderView[] | undefined, slots: readonly Slot[]): Html {
  const { agent, hasOwnLogin } = visitor;
  const customer = findCustomer(visitor.account);
  return html`<h2 id="orders">Your orders</h2>
${agent && html`<p class="note">You are browsing as the agent at <strong>${agent.domain}</strong>.</p>`}
${orders?.map((order) => html`${receipt(order)}${order.changeable && changeForm(order, slots)}`) ?? wayIn(visitor)}
${hasOwnLogin && !agent && html`<p><a href="/poppy/agents">Connected agents</a></p>`}
${customer && logoutForm(customer.name)}`;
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

function logoutForm(name: string): Html {
  return html`<form class="row" method="post" action="/logout">
<span class="soft">${name}</span><button class="quiet" type="submit">Log out</button>
</form>`;
}
