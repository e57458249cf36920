import { html } from "hono/html";
import { addDays, nextWeekday } from "../../store/dates.ts";
import type { Html } from "../../store/index.ts";
import { formatMoney } from "../../store/money.ts";
import { bookableNights, MAX_NIGHTS } from "../availability.ts";
import { EXTRAS } from "../extras.ts";
import { ROOMS } from "../rooms.ts";
import type { StayView } from "../stays.ts";

const MOST_GUESTS = Math.max(...ROOMS.map((room) => room.sleeps));

type Values = Pick<StayView, "room_id" | "check_in" | "nights" | "guests" | "extras">;

export function changeForm(stay: StayView, now: number): Html {
  return html`<form class="stay-form" method="post" action="/my-stays/${stay.id}" aria-label="Change stay ${stay.id}">
${fields(stay, now)}<button type="submit">Review change</button></form>`;
}

export function bookingForm(now: number): Html {
  const check_in = nextWeekday(addDays(bookableNights(now).first, 21), "Friday");
  return html`<form class="stay-form" method="post" action="/my-stays" aria-label="Book a stay">
${fields({ room_id: "boat-loft", check_in, nights: 2, guests: 2, extras: [] }, now)}<button type="submit">Review booking</button></form>`;
}

function fields({ room_id, check_in, nights, guests, extras }: Values, now: number): Html {
  const { first, last } = bookableNights(now);
  return html`<label>Room <select name="room_id">
${ROOMS.map(({ id, name, sleeps }) => html`<option value="${id}"${id === room_id && " selected"}>${name}, sleeps ${sleeps}</option>`)}
</select></label>
<label>Arrive <input type="date" name="check_in" value="${check_in}" min="${first}" max="${last}" required></label>
<label class="short">Nights <input type="number" name="nights" value="${nights}" min="1" max="${MAX_NIGHTS}" required></label>
<label class="short">Guests <input type="number" name="guests" value="${guests}" min="1" max="${MOST_GUESTS}" required></label>
<fieldset><legend>Extras</legend>
${EXTRAS.map(
  ({ id, name, price, per }) =>
    html`<label><input type="checkbox" name="extras" value="${id}"${extras.includes(id) && " checked"}> <span>${name} <small>${formatMoney(price)} per ${per}</small></span></label>`,
)}
</fieldset>`;
}

/** The form as the input of `book_stay`, which checks it. */
export function readBooking(form: URLSearchParams): Record<string, unknown> {
  return { ...readFields(form), extras: form.getAll("extras") };
}

/** The form as the input of `change_stay`. An extra that is not ticked is one that the guest does not want. */
export function readChange(stayId: string | undefined, form: URLSearchParams): Record<string, unknown> {
  const add_extras = form.getAll("extras");
  const remove_extras = EXTRAS.map(({ id }) => id).filter((id) => !add_extras.includes(id));
  return { stay_id: stayId, ...readFields(form), add_extras, remove_extras };
}

function readFields(form: URLSearchParams): Record<string, unknown> {
  const text = (name: string) => form.get(name) || undefined;
  const number = (name: string) => text(name) && Number(text(name));
  return { room_id: text("room_id"), check_in: text("check_in"), nights: number("nights"), guests: number("guests") };
}
