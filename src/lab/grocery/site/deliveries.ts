import { html } from "hono/html";
import { counted } from "../../../protocol/text.ts";
import { type Customer, dateLabel, formatMoney, type Html, type Visit, WEEKDAYS } from "../../store/index.ts";
import { hoursLabel, WINDOWS } from "../calendar.ts";
import { PRODUCTS } from "../catalogue.ts";
import type { Account, State } from "../state.ts";
import { invoicesOf, latestFirst, orderView, recurringView } from "../views.ts";
import { addressAndCard, button, capitalized, goods, select, slotSelect, sum, unseen } from "./parts.ts";

export function recurringSection(account: Account, { customerWith }: Visit<State, Customer>): Html {
  const { slot, items, total, paused, address, payment_method } = recurringView(account);
  const others = PRODUCTS.filter(({ id }) => !account.recurring.items[id]).map(({ id, name }) => ({
    value: id,
    label: name,
  }));
  const week = WEEKDAYS.map(
    (day) => html`<span class="${day === slot.weekday && !paused ? "qy-chosen" : ""}">${day.slice(0, 3)}</span>`,
  );
  return html`<section class="card qy-next"><h2>${paused ? "Paused" : `Every ${slot.weekday} ${slot.window}`}</h2>
<p>${paused ? "Nothing comes until you resume it." : html`Next on <strong>${slot.label}</strong>, to ${address}. Paid with ${payment_method}.`}</p>
<div class="qy-week" aria-hidden="true">${week}</div>
<div class="qy-actions">${!paused && button("/account/skip", "Skip the next one", { date: slot.date })}
${button("/account/pause", paused ? "Resume" : "Pause", { paused: String(!paused) })}</div></section>
<form class="qy-columns" method="post" action="/account">
<section class="card"><h2>In the crate</h2>${goods(items, { editable: true })}${sum("Delivery", slot.fee)}${sum("Every week", total, "qy-total")}</section>
<section class="card qy-stack"><h2>Change it</h2>
${select(
  "Day",
  "weekday",
  WEEKDAYS.map((day) => ({ value: day, label: day })),
  slot.weekday,
)}
${select(
  "Time",
  "window",
  WINDOWS.map((window) => ({ value: window, label: `${capitalized(window)}, ${hoursLabel(window)}` })),
  slot.window,
)}
${select("Add a product", "add", [{ value: "", label: "Nothing more" }, ...others])}
${addressAndCard(account, customerWith, account.recurring)}
<button type="submit">Review the change</button></section></form>`;
}

export function ordersSection(account: Account, { state, now }: Visit<State, Customer>): Html {
  const cards = latestFirst(account.orders).map((order) => {
    const { id, status, recurring, slot, items, total, address } = orderView(order, now);
    const changes = html`<form class="qy-move" method="post" action="/account/orders/${id}/move">${slotSelect("Move to", state, now, slot.id)}
<button class="quiet" type="submit">Review the move${unseen(id)}</button></form>
<div class="qy-actions">${button(`/account/orders/${id}/cancel`, html`Cancel the order${unseen(id)}`)}</div>`;
    return html`<section class="card" id="${id}"><div class="row wraps"><h2>${slot.label}</h2><span class="tag">${capitalized(status)}</span></div>
<p class="soft">${id}${recurring && " · Recurring"} · ${address}</p>
<details${status === "scheduled" && html` open`}><summary>${counted(items.length, "product")}, ${formatMoney(total)} with delivery</summary>${goods(items)}</details>
${status === "scheduled" && changes}</section>`;
  });
  return html`<div class="qy-stack">${cards}</div>`;
}

export function invoicesSection(account: Account, { now }: Visit<State, Customer>): Html {
  const invoices = invoicesOf(account, now).map(
    ({ id, order_id, issued_on, items, delivery_fee, total, payment_method }) =>
      html`<details><summary><strong>${id}</strong> · ${dateLabel(issued_on)} · ${formatMoney(total)}</summary>
<p class="soft">For order ${order_id}. Paid with ${payment_method}.</p>${goods(items)}${sum("Delivery", delivery_fee)}${sum("Total", total, "qy-total")}</details>`,
  );
  return html`<section class="card"><h2>Invoices</h2>${invoices}</section>`;
}
