import { html } from "hono/html";
import type { Customer, Page, StoreSite, Visit } from "../../store/index.ts";
import type { WebApp } from "../../web/app.ts";
import { type State, staysOf } from "../stays.ts";
import { calendar } from "./calendar.ts";
import { bookingForm, readBooking, readChange } from "./forms.ts";
import { home } from "./home.ts";
import { stayCards } from "./stay-card.ts";

export function pages(app: WebApp, site: StoreSite<State, Customer>): void {
  const ways = { done: "/my-stays?saved", back: "/my-stays" };
  app.get("/", site.page(home));
  app.get("/my-stays", site.accountPage(["stays:read"], myStays));
  app.post("/my-stays", site.form("book_stay", { ...ways, input: readBooking }));
  app.post("/my-stays/:id", site.form("change_stay", { ...ways, input: (form, { id }) => readChange(id, form) }));
}

function myStays({ state, now, query }: Visit<State, Customer>, guest: Customer): Page {
  return {
    title: "Your stays",
    body: html`<h1>Your stays</h1>
${query.has("saved") && html`<p class="note" role="status">Done. It is in the guest book.</p>`}
<section><h2>In the guest book</h2>${stayCards(staysOf(state, guest.id, now), now)}</section>
${calendar(state, guest.id, now, query.get("page"))}
<section id="book"><h2>Book another stay</h2><div class="card">${bookingForm(now)}</div></section>`,
  };
}
