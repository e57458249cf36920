import { Refusal } from "papaver/company";
import { addDays } from "../store/dates.ts";
import type { Customer } from "../store/index.ts";
import { firstOpen, isOpen } from "./calendar.ts";
import { type Account, byId, describeAddress, type Order, type State } from "./state.ts";

export function accountOf(state: State, { id }: Customer): Account {
  const account = state.accounts[id];
  if (!account) throw new Error(`The grocery's seed has no account for ${id}.`);
  return account;
}

/** Recurring deliveries become orders as they pass their cut-off, so nothing has to run on a timer. */
export function roll(state: State, now: number): State {
  for (const account of Object.values(state.accounts)) catchUp(account, now);
  return state;
}

function catchUp(account: Account, now: number): void {
  const { recurring, orders } = account;
  if (recurring.isPaused) recurring.date = firstOpen(recurring.date, now);
  for (; !isOpen(recurring.date, now); recurring.date = addDays(recurring.date, 7)) orders.push(nextRecurring(account));
}

export function nextRecurring({ recurring, addresses, cards }: Account): Order {
  const { date, window, items } = recurring;
  const address = describeAddress(byId(addresses, recurring.address, "address"));
  const card = byId(cards, recurring.card, "payment_method").label;
  return { id: `QY-R${date.replaceAll("-", "")}`, date, window, items, address, card, isRecurring: true };
}

/** A copy is one stored document, so its lists are bounded. */
export function checkRoom(things: unknown[], limit: number, name: string): void {
  if (things.length >= limit) throw new Refusal("limit_reached", `An account holds up to ${limit} ${name}.`);
}
