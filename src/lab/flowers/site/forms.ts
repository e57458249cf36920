import { html } from "hono/html";
import type { JsonObject } from "../../../protocol/json.ts";
import { formatMoney, type Html } from "../../store/index.ts";
import { CARD, titleOf } from "../catalogue.ts";
import type { Catalogue, DeliveryView, OfferedDay } from "../shop.ts";

export interface Offer {
  products: Catalogue["products"];
  days: OfferedDay[];
}

export function changeForm(delivery: DeliveryView, offer: Offer): Html {
  return html`<form class="order" method="post" action="/deliveries/${delivery.id}">
${choices(offer, delivery)}
${cardFields(delivery.card_message)}
<button>Review the change</button>
</form>
<form method="post" action="/deliveries/${delivery.id}/cancel"><button class="quiet">Cancel this delivery</button></form>`;
}

export function bookingForm(offer: Offer): Html {
  return html`<form class="order" method="post" action="/deliveries">
${choices(offer)}
<label>Recipient <input name="recipient" required maxlength="60" autocomplete="off"></label>
<label>Address <input name="address" required maxlength="120" autocomplete="off"></label>
${cardFields(null)}
<button>Review the booking</button>
</form>`;
}

/** What a delivery holds already stays on offer, even if it took the last one. */
function choices({ products, days }: Offer, current?: DeliveryView): Html {
  const flowers = products.map((product) =>
    option(
      product.id,
      titleOf(product),
      current?.product.id,
      product.in_stock > 0,
      formatMoney(product.price),
      "sold out",
    ),
  );
  const dates = days.map((day) =>
    option(day.date, day.label, current?.day.date, day.places_left > 0, formatMoney(day.fee), "full"),
  );
  return html`<label>Flowers <select name="product_id">${flowers}</select></label>
<label>Day <select name="date">${dates}</select></label>`;
}

function option(
  value: string,
  label: string,
  chosen: string | undefined,
  isLeft: boolean,
  price: string,
  gone: string,
): Html {
  if (value === chosen) return html`<option value="${value}" selected>${label} · ${price}</option>`;
  return html`<option value="${value}" ${isLeft ? "" : "disabled"}>${label} · ${isLeft ? price : gone}</option>`;
}

function cardFields(message: string | null): Html {
  return html`<label class="whole">Card, ${formatMoney(CARD.price)} for up to ${CARD.max_characters} characters
<input name="message" value="${message ?? ""}" placeholder="Leave empty for no card" autocomplete="off"></label>`;
}

function given(fields: URLSearchParams, names: string[]): JsonObject {
  return Object.fromEntries(names.flatMap((name) => fields.getAll(name).map((value) => [name, value])));
}

function cardIn(fields: URLSearchParams): JsonObject | undefined {
  const message = fields.get("message")?.trim();
  return message ? { card: { message } } : undefined;
}

/** An emptied card field takes the card away. A post without that field leaves the card alone. */
export function readChange(delivery_id: string, fields: URLSearchParams): JsonObject {
  const card = cardIn(fields) ?? { remove_card: fields.has("message") };
  return { delivery_id, ...given(fields, ["product_id", "date"]), ...card };
}

export function readBooking(fields: URLSearchParams): JsonObject {
  return { ...given(fields, ["product_id", "date", "recipient", "address"]), ...cardIn(fields) };
}
