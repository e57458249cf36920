import { html, raw } from "hono/html";
import { type Customer, formatMoney, type Html, type Page, type Visit } from "../../store/index.ts";
import { MAX_NIGHTS } from "../availability.ts";
import { EXTRAS, type Extra } from "../extras.ts";
import { ROOMS, type Room } from "../rooms.ts";
import { type State, staysOf } from "../stays.ts";
import { LAKE, roomArt } from "./art.ts";
import { calendar } from "./calendar.ts";
import { stayCards } from "./stay-card.ts";

export function home({ state, now, query, customerWith }: Visit<State, Customer>): Page {
  const guest = customerWith("stays:read");
  return {
    title: "A guesthouse on the lake",
    className: "wide",
    body: html`<div class="hero"><div class="wrap">
<p class="kicker">Four rooms at the end of the lane</p>
<h1>Come for the lake.<br><em>Stay for the quiet.</em></h1>
<p><a class="button" href="#calendar">See free nights</a> <a class="button" href="/my-stays">${guest ? "Book another stay" : "Your stays"}</a></p>
</div>${raw(LAKE)}</div>
<div class="wrap">
${guest && html`<section><h2>Welcome back, ${guest.name.split(" ")[0]}</h2>${stayCards(staysOf(state, guest.id, now), now)}</section>`}
<section id="rooms"><h2>The rooms</h2><div class="rooms">${ROOMS.map(roomCard)}</div></section>
${calendar(state, guest?.id, now, query.get("page"))}
<div class="halves">
<section><h2>Extras</h2><ul class="list">${EXTRAS.map(extraRow)}</ul></section>
<section><h2>Good to know</h2><ul class="list">
<li><h3>Weekends</h3><p class="soft">Friday and Saturday nights have their own rate, and a stay with either is at least two nights.</p></li>
<li><h3>Changing your mind</h3><p class="soft">Change anything, with no fee, until 15:00 UTC two days before you arrive.</p></li>
<li><h3>Planning ahead</h3><p class="soft">The book is open twelve weeks ahead, for stays of up to ${MAX_NIGHTS} nights.</p></li>
<li><h3>Sending your agent</h3><p class="soft">It can move a stay on terms that you approve. <a href="/for-agents">See what it can do</a>.</p></li>
</ul></section>
</div></div>`,
  };
}

function roomCard({ id, name, description, sleeps, minimum_nights, weeknight_rate, weekend_rate }: Room): Html {
  return html`<article class="room"><div class="picture">${raw(roomArt(id))}</div>
<h3>${name}</h3>
<p class="kicker">Sleeps ${sleeps}${minimum_nights > 1 && ` · ${minimum_nights} nights or more`}</p>
<p class="soft">${description}</p>
<dl class="bill"><div><dt>Weeknight</dt><dd>${formatMoney(weeknight_rate)}</dd></div><div><dt>Friday, Saturday</dt><dd>${formatMoney(weekend_rate)}</dd></div></dl>
</article>`;
}

function extraRow({ name, description, price, per }: Extra): Html {
  return html`<li><div class="row wraps"><h3>${name}</h3><span class="price">${formatMoney(price)} <small class="soft">per ${per}</small></span></div>
<p class="soft">${description}</p></li>`;
}
