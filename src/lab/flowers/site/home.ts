import { html } from "hono/html";
import { type Customer, formatMoney, type Html, type Page, type Visit } from "../../store/index.ts";
import { CUTOFF_IN_WORDS } from "../calendar.ts";
import { type Catalogue, catalogueOf, type OfferedDay, offeredDays, type Shop } from "../shop.ts";
import { picture, SPRITES } from "./art.ts";
import { deliveriesSection } from "./deliveries.ts";

const DAYS_SHOWN = 12;
const FEW = 3;

export function homePage(visit: Visit<Shop, Customer>): Page {
  const { products } = catalogueOf(visit.state);
  const days = offeredDays(visit.state, visit.now);
  const body = html`${SPRITES}
<div class="hero"><div class="wrap">
<div>
<p class="eyebrow">Bouquets and plants, Monday to Saturday</p>
<h1>Cut at dawn, <em>on the doorstep</em> by teatime.</h1>
<p class="lead">Choose here, or ask your agent. Either way, nothing changes until you confirm it on our own page.</p>
<a class="button" href="#shop">See what is in bloom</a>
</div>
<div class="posy">${["cornflowers", "peonies", "sunflowers"].map(picture)}</div>
</div></div>
${deliveriesSection(visit, { products, days })}
<section id="shop" class="wrap"><h2>In bloom</h2><ul class="goods">${products.map(good)}</ul></section>
<section class="wrap"><h2>When the van goes out</h2>
<p class="soft">Book, change or cancel until ${CUTOFF_IN_WORDS}.</p>
<ul class="days">${days.slice(0, DAYS_SHOWN).map(dayTile)}</ul>
</section>`;
  return { title: "Bouquets and plants", body, className: "wide" };
}

function good({ id, name, variety, description, price, in_stock }: Catalogue["products"][number]): Html {
  const stock = in_stock > 0 ? `${in_stock} left` : "Sold out";
  return html`<li>
<div class="arch ${id}">${picture(id)}${in_stock <= FEW && html`<span class="tag">${stock}</span>`}</div>
<p class="eyebrow">${variety}</p>
<div class="row wraps"><h3>${name}</h3> <span class="price">${formatMoney(price)}</span></div>
<p class="soft">${description}</p>
</li>`;
}

function dayTile({ label, weekday, fee, places_left }: OfferedDay): Html {
  const room = places_left > 0 ? `${formatMoney(fee)}${places_left === 1 ? " · last place" : ""}` : "Full";
  return html`<li class="${places_left > 0 ? "" : "full"}"><span class="eyebrow">${weekday}</span> <strong>${label.slice(weekday.length)}</strong> <span class="soft">${room}</span></li>`;
}
