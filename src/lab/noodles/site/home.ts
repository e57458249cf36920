import { html } from "hono/html";
import {
  addDays,
  dateOf,
  datesFrom,
  formatMoney,
  type Html,
  type Page,
  priced,
  type Visit,
  weekdayOf,
} from "../../store/index.ts";
import type { Regular } from "../customers.ts";
import { type Dish, MENU, SOLD_OUT } from "../menu.ts";
import type { Kitchen } from "../orders.ts";
import { planner } from "../planner.ts";
import { isFull, type Slot, upcomingSlots } from "../slots.ts";
import { dishArt, HERO } from "./art.ts";
import { ordersCard } from "./orders-card.ts";

const COURSES: Record<Dish["course"], string> = { noodles: "Noodles", side: "Sides", dessert: "Something sweet" };

export function homePage(visit: Visit<Kitchen, Regular>): Page {
  const body = html`<div class="hero"><div class="wrap">
<div>
<p class="eyebrow">Lunch and dinner, Tuesday to Sunday</p>
<h1>Slow broth, brought to your door</h1>
<p>Change your mind until three hours before. Or ask your agent:</p>
<p class="say">“${planner.samples[0]}”</p>
</div>
${HERO}
</div></div>
<div class="wrap columns">
${ordersCard(visit)}
<div id="menu">${Object.entries(COURSES).map(([course, title]) => menuSection(title, course))}${week(visit.now)}</div>
</div>`;
  return { title: "Menu", body, className: "wide" };
}

function menuSection(title: string, course: string): Html {
  const dishes = [...MENU, ...SOLD_OUT].filter((dish) => dish.course === course).map(dishEntry);
  return html`<section><h2>${title}</h2><ul class="list dishes">${dishes}</ul></section>`;
}

function dishEntry(dish: Dish): Html {
  const isGone = SOLD_OUT.includes(dish);
  return html`<li class="${isGone ? "gone" : ""}">${dishArt(dish.id)}<div>${priced(dish.name, dish.price)}
<p class="soft">${dish.description} ${dish.vegetarian && html`<span class="tag">Vegetarian</span>`}${isGone && html`<span class="tag out">Sold out</span>`}</p></div></li>`;
}

function week(now: number): Html {
  const { slots, full } = upcomingSlots(now);
  const cell = (slot: Slot | undefined): Html =>
    slot && !isFull(slot)
      ? html`<td class="price">${formatMoney(slot.fee)}</td>`
      : html`<td>${slot ? html`<span class="tag out">Full</span>` : html`<span class="soft">Closed</span>`}</td>`;
  const rows = datesFrom(addDays(dateOf(now), 1), 7).map((date) => {
    const cells = ["lunch", "dinner"].map((meal) =>
      cell([...slots, ...full].find(({ id }) => id === `${date}-${meal}`)),
    );
    return html`<tr><th scope="row">${weekdayOf(date)} ${Number(date.slice(8))}</th>${cells}</tr>`;
  });
  return html`<section id="delivery"><h2>Delivery fees this week</h2><table>
<thead><tr><th scope="col">Day (UTC)</th><th scope="col">Lunch, 12:00</th><th scope="col">Dinner, 18:00</th></tr></thead>
<tbody>${rows}</tbody></table></section>`;
}
