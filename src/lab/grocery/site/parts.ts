import { html } from "hono/html";
import { dateLabel, formatMoney, type Html, type Money } from "../../store/index.ts";
import { hoursLabel } from "../calendar.ts";
import { productOf } from "../catalogue.ts";
import { dollars, MAX_QUANTITY } from "../pricing.ts";
import { feeOf, placesLeft, slotId, upcomingSlots } from "../slots.ts";
import { type Account, describeAddress, type State } from "../state.ts";
import type { Line } from "../views.ts";
import { artOf } from "./art.ts";

type Choice = { value: string; label: string; disabled?: boolean };

export function select(label: string, name: string, choices: Choice[], chosen?: string): Html {
  const options = choices.map(
    ({ value, label, disabled }) =>
      html`<option value="${value}"${value === chosen && html` selected`}${disabled && html` disabled`}>${label}</option>`,
  );
  return html`<label>${label}<select name="${name}">${options}</select></label>`;
}

export function slotSelect(label: string, state: State, now: number, chosen?: string): Html {
  const choices = upcomingSlots(now).map((slot) => {
    const disabled = placesLeft(state, slot) < 1 && slotId(slot) !== chosen;
    return {
      value: slotId(slot),
      label: `${dateLabel(slot.date)}, ${hoursLabel(slot.window)} · ${disabled ? "full" : dollars(feeOf(slot))}`,
      disabled,
    };
  });
  return select(label, "slot_id", choices, chosen);
}

/** Each list is shown only to a visitor who may read it. Without it, the action keeps to its default. */
export function addressAndCard(
  account: Account,
  may: (scope: string) => unknown,
  chosen?: { address: string; card: string },
): Html {
  const addresses = account.addresses.map((address) => ({ value: address.id, label: describeAddress(address) }));
  const cards = account.cards.map(({ id, label }) => ({ value: id, label }));
  return html`${may("account:read") ? select("Deliver to", "address_id", addresses, chosen?.address) : ""}
${may("billing:read") ? select("Pay with", "payment_method_id", cards, chosen?.card) : ""}`;
}

/** A form that is one button. */
export function button(action: string, label: Html | string, fields: Record<string, string> = {}): Html {
  const hidden = Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );
  return html`<form method="post" action="${action}">${hidden}<button class="quiet" type="submit">${label}</button></form>`;
}

/** For screen readers, where many buttons look the same. */
export function unseen(text: string): Html {
  return html`<span class="qy-hidden"> ${text}</span>`;
}

/** With `editable`, each line has a field that is named for its product. */
export function goods(lines: Line[], { editable = false } = {}): Html {
  const rows = lines.map(({ product_id, name, quantity, unit_price, price }) => {
    const { aisle, size } = productOf(product_id);
    return html`<li><span class="qy-art qy-${aisle}">${artOf(product_id)}</span>
<span class="qy-grow">${!editable && `${quantity} × `}${name}<small>${size} · ${formatMoney(unit_price)}</small></span>
${editable && html`<input class="qy-count" type="number" name="quantity.${product_id}" value="${quantity}" min="0" max="${MAX_QUANTITY}" required aria-label="How many: ${name}">`}
<span class="price">${formatMoney(price)}</span></li>`;
  });
  return html`<ul class="qy-rows">${rows}</ul>`;
}

export function sum(label: string, price: Money, className = ""): Html {
  return html`<div class="qy-split ${className}"><span>${label}</span> <span class="price">${formatMoney(price)}</span></div>`;
}

export function empty(productId: string, title: string, text: string): Html {
  return html`<div class="card qy-empty">${artOf(productId)}<h2>${title}</h2><p>${text}</p><a class="button" href="/">See the whole shop</a></div>`;
}

export function tabs(label: string, links: (readonly [href: string, label: string])[], current: string): Html {
  const items = links.map(
    ([href, text]) => html`<a href="${href}"${href === current && html` aria-current="page"`}>${text}</a>`,
  );
  return html`<nav class="qy-tabs" aria-label="${label}">${items}</nav>`;
}

export function capitalized(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}
