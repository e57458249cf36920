import { html, raw } from "hono/html";
import { counted } from "../../../protocol/text.ts";
import type { Html } from "../../store/index.ts";
import { formatMoney } from "../../store/money.ts";
import { cutoffLabel, type StayView } from "../stays.ts";
import { roomArt } from "./art.ts";
import { changeForm } from "./forms.ts";

const STATUS = { upcoming: "Coming up", under_way: "Under way", past: "Past" };

export function stayCards(stays: StayView[], now: number): Html {
  const isEmpty = stays.every(({ status }) => status === "past");
  return html`${isEmpty && html`<p class="card">You have no stay coming up. <a href="/my-stays#book">Book one</a>.</p>`}
${stays.map((stay) => stayCard(stay, now))}`;
}

function stayCard(stay: StayView, now: number): Html {
  const { id, room, room_id, label, nights, guests, status, charges, total } = stay;
  if (status === "past") {
    return html`<p class="past-stay">You stayed in the ${room} from ${label} (${id}, ${formatMoney(total)}).</p>`;
  }
  return html`<article class="stay" aria-label="Stay ${id}">
<div class="picture">${raw(roomArt(room_id))}</div>
<div class="particulars">
<p class="kicker">${STATUS[status]} · ${id}</p>
<h3>${label}</h3>
<p>${room} · ${counted(nights, "night")} · ${counted(guests, "guest")}</p>
<dl class="bill">
${charges.map(({ name, quantity, unit_price, price }) => html`<div><dt>${name} <small>${quantity} × ${formatMoney(unit_price)}</small></dt><dd>${formatMoney(price)}</dd></div>`)}
<div class="sum"><dt>Total</dt><dd>${formatMoney(total)}</dd></div>
</dl>
</div>
<div class="alter">
<p class="aside">${stay.changeable ? "You can change it until" : "Changes closed on"} ${cutoffLabel(stay)}.</p>
${stay.changeable && changeForm(stay, now)}
</div>
</article>`;
}
