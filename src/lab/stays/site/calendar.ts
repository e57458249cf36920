import { html } from "hono/html";
import { addDays, datesFrom, weekdayOf } from "../../store/dates.ts";
import type { Html } from "../../store/index.ts";
import { bookableNights, DAYS_AHEAD, nightIn, stayIn } from "../availability.ts";
import { type Day, dayAndMonth, mondayOf } from "../dates.ts";
import { isWeekendNight, ROOMS, type Room } from "../rooms.ts";
import type { State } from "../stays.ts";

const WEEKS_SHOWN = 4;
const PAGES = DAYS_AHEAD / 7 / WEEKS_SHOWN;

/** Four weeks of every room. `page` is as the address has it, and anything but a page's number shows the first. */
export function calendar(state: State, customer: string | undefined, now: number, page: string | null): Html {
  const { first, last } = bookableNights(now);
  const firstMonday = mondayOf(first);
  const pages = Array.from({ length: PAGES + 1 }, (_, index) =>
    Array.from({ length: WEEKS_SHOWN }, (_, week) => addDays(firstMonday, 7 * (index * WEEKS_SHOWN + week))).filter(
      (monday) => monday <= last,
    ),
  ).filter((mondays) => mondays.length > 0);
  const shown = Math.max(
    pages.findIndex((_, index) => String(index + 1) === page),
    0,
  );

  const cell = (room: Room, day: Day): Html => {
    if (day < first || day > last) return html`<td class="closed"><span class="unseen">Not open</span></td>`;
    const { status, rate } = nightIn(state, room, day);
    if (status === "free") return html`<td class="free">${rate.amount / 100}</td>`;
    if (customer && stayIn(state, room, day)?.customer === customer) return html`<td class="yours">You</td>`;
    return html`<td class="booked"><span class="unseen">Booked</span></td>`;
  };
  const week = (monday: Day): Html => {
    const days = datesFrom(monday, 7);
    return html`<table class="week"><caption>${dayAndMonth(monday)} to ${dayAndMonth(addDays(monday, 6))}</caption>
<thead><tr><th scope="col"><span class="unseen">Room</span></th>${days.map(dayHeading)}</tr></thead>
<tbody>${ROOMS.map(
      (room) => html`<tr><th scope="row">${room.name}</th>${days.map((day) => cell(room, day))}</tr>`,
    )}</tbody></table>`;
  };

  return html`<section id="calendar" aria-labelledby="calendar-title">
<div class="heading"><h2 id="calendar-title">Free nights</h2>
<ul class="legend"><li class="free">Free, in dollars a night</li><li class="booked">Booked</li>${customer && html`<li class="yours">Yours</li>`}</ul></div>
<div class="weeks">${pages[shown]?.map(week)}</div>
<p class="paging">${shown > 0 && html`<a href="?page=${shown}#calendar">← Earlier weeks</a>`}
${shown + 1 < pages.length && html`<a class="later" href="?page=${shown + 2}#calendar">Later weeks →</a>`}</p>
</section>`;
}

function dayHeading(day: Day): Html {
  const name = weekdayOf(day).slice(0, 3);
  return html`<th scope="col" class="${isWeekendNight(day) ? "weekend" : "weeknight"}">${name} <b>${Number(day.slice(8))}</b></th>`;
}
