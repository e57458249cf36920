import { html } from "hono/html";
import { type Dish, MENU } from "../menu.ts";
import { type Html, layout, priced } from "./layout.ts";

const COURSES: Record<Dish["course"], string> = { noodles: "Noodles", side: "Sides", dessert: "Something sweet" };

export function homePage(ordersCard: Html): Html {
  return layout(
    "Menu",
    html`<h1>Slow broth, brought to your door</h1>
<p class="lead">Lunch and dinner, Tuesday to Sunday. Change your mind until three hours before.</p>
<div class="columns">
<section class="card" aria-labelledby="orders">${ordersCard}</section>
<div>${Object.entries(COURSES).map(([course, title]) => menuSection(title, course))}</div>
</div>`,
  );
}

function menuSection(title: string, course: string): Html {
  const dishes = MENU.filter((dish) => dish.course === course).map(
    (dish) => html`<li>${priced(dish.name, dish.price)}
<p class="soft">${dish.description} ${dish.vegetarian && html`<span class="tag">Vegetarian</span>`}</p></li>`,
  );
  return html`<section><h2>${title}</h2><ul class="list dishes">${dishes}</ul></section>`;
}
