import { html } from "hono/html";
import type { Html } from "../../store/index.ts";
import { dateLabel, formatMoney } from "../../store/index.ts";
import { MENU } from "../menu.ts";
import { MAX_QUANTITY, type OrderView } from "../orders.ts";
import type { Slot } from "../slots.ts";

/** It holds no single-use token, so an Agent's browser can send it again once the change is approved. */
export function changeForm({ id, slot, items }: OrderView, upcoming: readonly Slot[]): Html {
  const slots = upcoming.some((each) => each.id === slot.id) ? upcoming : [slot, ...upcoming];
  return html`<form class="change" method="post" action="/orders/${id}" aria-label="Change order ${id}">
<label>Deliver on <select name="slot_id">
${slots.map((each) => html`<option value="${each.id}"${each.id === slot.id && " selected"}>${shortName(each)}</option>`)}
</select></label>
<div class="pair">
<label>Add <select name="add"><option value="">Nothing</option>
${MENU.map((dish) => html`<option value="${dish.id}">${dish.name}, ${formatMoney(dish.price)}</option>`)}
</select></label>
<label>How many <input type="number" name="quantity" value="1" min="1" max="${MAX_QUANTITY}" required></label>
</div>
<label>Remove one <select name="remove"><option value="">Nothing</option>
${items.map((line) => html`<option value="${line.item_id}">${line.name}</option>`)}
</select></label>
<button type="submit">Review change</button>
</form>`;
}

function shortName({ starts_at, meal }: Slot): string {
  return `${dateLabel(starts_at.slice(0, 10))}, ${meal}`;
}

/** The form as the input of `change_order`, which checks it. */
export function readChange(orderId: string, fields: URLSearchParams): Record<string, unknown> {
  const portions = (dish: string | null, quantity: number): object[] => (dish ? [{ item_id: dish, quantity }] : []);
  return {
    order_id: orderId,
    slot_id: fields.get("slot_id") || undefined,
    add: portions(fields.get("add"), Number(fields.get("quantity") ?? 1)),
    remove: portions(fields.get("remove"), 1),
  };
}
