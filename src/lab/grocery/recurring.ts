import { Refusal } from "papaver/company";
import { z } from "zod";
import { addDays, dateOf, WEEKDAYS, weekdayOf } from "../store/dates.ts";
import { Id } from "../store/ids.ts";
import { bullets, type Customer, cents, describeDifference, type Quote } from "../store/index.ts";
import { accountOf, nextRecurring } from "./accounts.ts";
import { firstOpen, hoursLabel, inWeekOf, slotLabel, WINDOWS } from "./calendar.ts";
import { checkCard, checkMinimum, describeItems, dollars, totalOf, withQuantity } from "./pricing.ts";
import { feeOf, placesLeft, slotFull } from "./slots.ts";
import { type Account, byId, conflict, type Order, type Recurring, type State } from "./state.ts";
import { Quantities, type RecurringView, recurringView } from "./views.ts";

export const RecurringChange = z.object({
  weekday: z
    .enum(WEEKDAYS)
    .optional()
    .describe("The next delivery stays in its week, if that day is before its cut-off"),
  window: z.enum(WINDOWS).optional(),
  items: Quantities.optional(),
  address_id: Id.optional().describe("From my_addresses"),
  payment_method_id: Id.optional().describe("From my_payment_methods"),
  paused: z.boolean().optional(),
});
type RecurringChange = z.infer<typeof RecurringChange>;

type RecurringQuote = Quote<State, z.infer<typeof RecurringView>>;

const WEEKS_AHEAD = 8;

export function quoteRecurring(state: State, customer: Customer, change: RecurringChange, now: number): RecurringQuote {
  const account = accountOf(state, customer);
  const [old, before] = [account.recurring, nextRecurring(account)];
  const changed = apply(change, account, state, now);
  // Its own place is given up first, so that it does not stand in its own way.
  account.recurring = { ...old, isPaused: true };
  if (!changed.isPaused) checkPlaces(state, changed);
  account.recurring = changed;

  const after = nextRecurring(account);
  const changes = describeChanges(before, after);
  if (changed.isPaused !== old.isPaused) changes.push(changed.isPaused ? "Pause it until you resume it" : "Resume it");
  if (changes.length === 0) throw new Refusal("nothing_to_change", "Your recurring delivery is like that already.");
  const difference = weeklyCost(changed) - weeklyCost(old);
  const terms = {
    price_difference: cents(difference),
    charged: "Every week",
    changes,
    next_delivery: changed.isPaused ? "None while it is paused" : slotLabel(changed),
    new_weekly_total: cents(weeklyCost(changed)),
  };
  const price = `You pay **${describeDifference(terms.price_difference)}** every week, and your recurring delivery comes to ${dollars(weeklyCost(changed))}.`;
  const summary = bullets(price, [...changes, `Next delivery: **${terms.next_delivery}**`]);
  return { summary, terms, next: state, result: recurringView(account) };
}

export function quoteSkip(state: State, customer: Customer, input: { date: string }, now: number): RecurringQuote {
  const account = accountOf(state, customer);
  const { recurring } = account;
  if (recurring.isPaused) throw conflict("paused", "Your recurring delivery is paused, so there is none to skip.");
  if (input.date !== recurring.date)
    throw conflict("not_next", `Only the next delivery can be skipped, and it is on ${recurring.date}.`);
  if (recurring.date > addDays(dateOf(now), 7 * WEEKS_AHEAD)) {
    throw new Refusal("too_far_ahead", `You can skip up to ${WEEKS_AHEAD} weeks ahead. Pause it for longer.`);
  }
  const skip = slotLabel(recurring);
  recurring.date = addDays(recurring.date, 7);
  const terms = {
    price_difference: cents(-totalOf(recurring)),
    charged: "Once",
    skip,
    next_delivery: slotLabel(recurring),
  };
  const summary = bullets(`You pay **${describeDifference(terms.price_difference)}**, once.`, [
    `Skip your recurring delivery on **${skip}**`,
    `Next delivery: ${terms.next_delivery}`,
  ]);
  return { summary, terms, next: state, result: recurringView(account) };
}

function apply(
  change: RecurringChange,
  { recurring: old, addresses, cards }: Account,
  state: State,
  now: number,
): Recurring {
  const date = change.weekday ? firstOpen(inWeekOf(old.date, change.weekday), now) : old.date;
  let { items } = old;
  for (const { product_id, quantity } of change.items ?? [])
    items = withQuantity(items, product_id, quantity, state.stock);
  checkMinimum(items);
  return {
    date,
    window: change.window ?? old.window,
    items,
    address: byId(addresses, change.address_id ?? old.address, "address").id,
    card: checkCard(byId(cards, change.payment_method_id ?? old.card, "payment_method"), date).id,
    isPaused: change.paused ?? old.isPaused,
  };
}

/** It needs a place in every week, as far ahead as anything else can be booked. */
function checkPlaces(state: State, { date, window }: Recurring): void {
  for (let week = 0; week <= WEEKS_AHEAD + 1; week++) {
    const slot = { date: addDays(date, 7 * week), window };
    if (placesLeft(state, slot) < 1) throw slotFull(slot);
  }
}

function weeklyCost(recurring: Recurring): number {
  return recurring.isPaused ? 0 : totalOf(recurring);
}

function describeChanges(before: Order, after: Order): string[] {
  const when = ({ date, window }: Order): string => `${weekdayOf(date)}s, ${hoursLabel(window)}`;
  const changes: string[] = [];
  if (when(before) !== when(after)) changes.push(`Deliver on ${when(after)}, not ${when(before)}`);
  if (feeOf(before) !== feeOf(after))
    changes.push(`Delivery costs ${dollars(feeOf(after))}, not ${dollars(feeOf(before))}`);
  for (const id of Object.keys({ ...before.items, ...after.items })) {
    const more = (after.items[id] ?? 0) - (before.items[id] ?? 0);
    if (more) changes.push(`${more > 0 ? "Add" : "Remove"} ${describeItems({ [id]: Math.abs(more) })}`);
  }
  if (before.address !== after.address) changes.push(`Deliver to ${after.address}`);
  if (before.card !== after.card) changes.push(`Pay with ${after.card}`);
  return changes;
}
