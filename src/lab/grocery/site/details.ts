import { html } from "hono/html";
import { type Customer, dateLabel, dateOf, type Html, type Visit } from "../../store/index.ts";
import { NAME } from "../brand.ts";
import { hasExpired } from "../pricing.ts";
import type { Account, State } from "../state.ts";
import { latestFirst } from "../views.ts";
import { invoicesSection } from "./deliveries.ts";
import { button, capitalized, select, unseen } from "./parts.ts";

const SUBSTITUTIONS = [
  { value: "true", label: "Pack something like it" },
  { value: "false", label: "Leave it out" },
];

export function billingSection(account: Account, visit: Visit<State, Customer>): Html {
  const cards = account.cards.map((card, index) => {
    const tag = hasExpired(card, dateOf(visit.now)) ? "Expired" : index === 0 && "Default";
    return html`<li><span class="qy-grow">${card.label}<small>Until ${card.expires}</small></span>
${tag ? html`<span class="tag">${tag}</span>` : button("/account/billing", html`Make default${unseen(card.label)}`, { payment_method_id: card.id })}</li>`;
  });
  return html`<div class="qy-columns">${invoicesSection(account, visit)}
<section class="card"><h2>Cards</h2><ul class="qy-rows">${cards}</ul><p class="soft">They are made up, and we take no others.</p></section></div>`;
}

export function profileSection({ profile, addresses }: Account): Html {
  const rows = addresses.map(
    ({ id, label, street, postcode }, index) =>
      html`<li><span class="qy-grow">${label}<small>${street}, ${postcode}</small></span>${index === 0 && html`<span class="tag">Default</span>`}
${button(`/account/addresses/${id}/remove`, html`Remove${unseen(label)}`)}</li>`,
  );
  return html`<div class="qy-columns"><section class="card qy-stack"><h2>Addresses</h2><ul class="qy-rows">${rows}</ul>
<form class="qy-stack" method="post" action="/account/addresses"><h3>Add one, but not your real one</h3>
<label>Name for it<input name="label" required maxlength="60" placeholder="Studio"></label>
<label>Street<input name="street" required maxlength="60" autocomplete="off"></label>
<label>Postcode, such as QY3 7AB<input name="postcode" required pattern="QY[0-9] [0-9][A-Z]{2}" autocomplete="off"></label>
<button type="submit">Save the address</button></form></section>
<form class="card qy-stack" method="post" action="/account/profile"><h2>${profile.name}</h2><p class="soft">${profile.email}</p>
<label>Phone, for the driver<input type="tel" name="phone" value="${profile.phone}" required autocomplete="off"></label>
${select("If something runs out", "substitutions", SUBSTITUTIONS, String(profile.substitutions))}
<button type="submit">Save the profile</button></form></div>`;
}

export function supportSection({ cases, orders }: Account, { customerWith }: Visit<State, Customer>): Html {
  const threads = cases.map(
    ({ id, subject, order_id, status, messages }) =>
      html`<section class="card"><div class="row"><h2 class="qy-grow">${subject}</h2><span class="tag">${capitalized(status)}</span></div>
<p class="soft">${id}${order_id && ` · Order ${order_id}`}</p>
${messages.map(({ from, date, text }) => html`<p class="qy-grow qy-from-${from}"><small>${from === "store" ? NAME : "You"}, ${dateLabel(date)}</small>${text}</p>`)}
${status === "open" && button(`/account/support/${id}/close`, html`Close the case${unseen(id)}`)}</section>`,
  );
  const about = latestFirst(orders).map(({ id, date }) => ({ value: id, label: `${id}, ${dateLabel(date)}` }));
  return html`<div class="qy-columns"><div class="qy-stack">${threads}</div>
<form class="card qy-stack" method="post" action="/account/support"><h2>Something wrong?</h2>
<label>Subject<input name="subject" required maxlength="80"></label>
${customerWith("orders:read") && select("Order", "order_id", [{ value: "", label: "It is not about an order" }, ...about])}
<label>What happened<textarea name="message" rows="4" required maxlength="1000"></textarea></label>
<button type="submit">Open a case</button></form></div>`;
}
