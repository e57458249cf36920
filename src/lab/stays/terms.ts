import { counted } from "../../protocol/text.ts";
import { cents, describeDifference, formatMoney, type Money } from "../store/money.ts";
import { spanLabel } from "./dates.ts";
import { EXTRAS } from "./extras.ts";
import { type Charge, chargesOf, cutoffLabel, isChangeable, roomFor, type Stay, totalOf } from "./stays.ts";

type Changing = string | { from: string; to: string };

/** All that the guest agrees to. The price difference comes first, because that is what they look for. */
export type Terms = {
  price_difference: Money;
  stay_id: string;
  dates: Changing;
  room: Changing;
  guests: Changing;
  extras: Changing;
  charges: Charge[];
  new_total: Money;
  further_changes: string;
};

/** `before` is missing for a new booking. */
export function termsOf(before: Stay | undefined, after: Stay, now: number): Terms {
  const compare = (describe: (stay: Stay) => string): Changing => {
    const [from, to] = [describe(before ?? after), describe(after)];
    return from === to ? to : { from, to };
  };
  return {
    price_difference: cents(totalOf(after).amount - (before ? totalOf(before).amount : 0)),
    stay_id: after.id,
    dates: compare(({ check_in, nights }) => `${spanLabel(check_in, nights)}, ${counted(nights, "night")}`),
    room: compare((stay) => roomFor(stay.room_id).name),
    guests: compare((stay) => String(stay.guests)),
    extras: compare(extrasLabel),
    charges: chargesOf(after),
    new_total: totalOf(after),
    further_changes: isChangeable(after, now) ? `Until ${cutoffLabel(after)}` : "None, as it is so close to arrival",
  };
}

/** The terms in words. An Agent shows these to its User, so they leave out nothing that the terms hold. */
export function summarize(terms: Terms): string {
  return [
    `You pay **${describeDifference(terms.price_difference)}**, and stay ${terms.stay_id} comes to ${formatMoney(terms.new_total)}.`,
    "",
    `- Dates: ${describe(terms.dates)}`,
    `- Room: ${describe(terms.room)}`,
    `- Guests: ${describe(terms.guests)}`,
    `- Extras: ${describe(terms.extras)}`,
    ...terms.charges.map((charge) => `- ${describeCharge(charge)}`),
    `- Further changes: ${terms.further_changes}`,
  ].join("\n");
}

function extrasLabel({ extras }: Stay): string {
  const names = EXTRAS.filter(({ id }) => extras.includes(id)).map(({ name }) => name);
  return names.join(", ") || "None";
}

function describe(term: Changing): string {
  return typeof term === "string" ? term : `**${term.to}** (was: ${term.from})`;
}

function describeCharge({ name, quantity, unit_price, price }: Charge): string {
  return `${name}: ${quantity} × ${formatMoney(unit_price)} = ${formatMoney(price)}`;
}
