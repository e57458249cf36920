import { html } from "hono/html";
import { type Customer, dateLabel, formatMoney, type Html, type Visit } from "../../store/index.ts";
import { titleOf } from "../catalogue.ts";
import { type DeliveryView, deliveriesOf, type Shop } from "../shop.ts";
import { picture } from "./art.ts";
import { bookingForm, changeForm, type Offer } from "./forms.ts";

const STATUS = { booked: "Booked", being_prepared: "Being prepared", delivered: "Delivered", cancelled: "Cancelled" };

export function deliveriesSection(visit: Visit<Shop, Customer>, offer: Offer): Html {
  const customer = visit.customerWith("deliveries:read");
  const mayChange = visit.customerWith("deliveries:write") !== undefined;
  const body = customer
    ? listed(deliveriesOf(visit.state, customer.id, visit.now), mayChange ? offer : undefined)
    : html`<p class="card">${
        visit.visitor.agent
          ? html`To see them, sign in with the scope <code>deliveries:read</code>.`
          : html`<a href="/login">Log in as a test customer</a> to see Friday's bouquet, and change it.`
      }</p>`;
  return html`<section id="deliveries" class="wrap"><h2>Your deliveries</h2>${body}</section>`;
}

/** Without an `offer` there are no forms. */
function listed(deliveries: DeliveryView[], offer: Offer | undefined): Html {
  const coming = deliveries.filter(({ status }) => status === "booked" || status === "being_prepared");
  const earlier = deliveries.filter((delivery) => !coming.includes(delivery));
  return html`${coming.length === 0 && html`<p class="card">Nothing is on its way. Somebody would be glad of flowers.</p>`}
<div class="deliveries">${coming.map((delivery) => ticket(delivery, offer))}</div>
${offer ? html`<details class="card booking"><summary>Book a new delivery</summary>${bookingForm(offer)}</details>` : html`<p class="note">To change a delivery, sign in with the scope <code>deliveries:write</code>.</p>`}
${earlier.length > 0 && html`<ul class="list earlier" aria-label="Earlier deliveries">${earlier.map(earlierLine)}</ul>`}`;
}

function ticket(delivery: DeliveryView, offer: Offer | undefined): Html {
  const { id, day, product, recipient, address, card_message, status, total } = delivery;
  const cutoff = `${dateLabel(day.cutoff_at.slice(0, 10))}, ${day.cutoff_at.slice(11, 16)} UTC`;
  return html`<article class="card ticket" aria-label="Delivery ${id}">
<div class="arch ${product.id}">${picture(product.id)}</div>
<div>
<p class="eyebrow">${id} · ${STATUS[status]}</p>
<h3>${day.label}</h3>
<p><strong>${titleOf(product)}</strong> <span class="price">${formatMoney(total)} in all</span></p>
<p class="soft">For <bdi>${recipient}</bdi>, <bdi>${address}</bdi></p>
${card_message === null ? html`<p class="soft">No card</p>` : html`<p class="gift-card" dir="auto">${card_message}</p>`}
</div>
${offer && status === "booked" && html`<details><summary>Change it <span class="soft">until ${cutoff}</span></summary>${changeForm(delivery, offer)}</details>`}
</article>`;
}

function earlierLine({ day, product, recipient, status }: DeliveryView): Html {
  return html`<li class="row"><span>${day.label}: ${titleOf(product)} for <bdi>${recipient}</bdi></span> <span class="tag">${STATUS[status]}</span></li>`;
}
