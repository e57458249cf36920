/* What a store is built from. Start at `StoreDefinition` in definition.ts. */

export { toolsFor } from "./binding.ts";
export { bullets } from "./bullets.ts";
export { addDays, dateLabel, dateOf, datesFrom, nextWeekday, timeOf, WEEKDAYS, weekdayOf } from "./dates.ts";
export type { Answer, Customer, Store } from "./definition.ts";
export { cents, describeDifference, formatMoney, Money } from "./money.ts";
export { defineStore } from "./open.ts";
export { type Html, type Page, priced } from "./site/layout.ts";
export type { StoreSite, Visit } from "./site/pages.ts";
export type { Quote } from "./tools.ts";
