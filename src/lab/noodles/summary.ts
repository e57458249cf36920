import { describeDifference, formatMoney } from "../store/index.ts";
import type { Terms } from "./changes.ts";
import { type Line, priceOf } from "./orders.ts";

/** The terms in words. An Agent shows these to its User, so they leave out nothing that the terms hold. */
export function summarize(terms: Terms): string {
  const changes = [
    ...(terms.move ? [describeMove(terms.move)] : []),
    ...terms.add.map((line) => `Add ${describeLine(line)}`),
    ...terms.remove.map((line) => `Remove ${describeLine(line)}`),
  ];
  const list = changes.map((change) => `- ${change}`).join("\n");
  return `${describePrice(terms)}\n\n${list || "It is in that slot already."}`;
}

function describePrice({ price_difference, order_id, new_total }: Terms): string {
  return `You pay **${describeDifference(price_difference)}**, and order ${order_id} comes to ${formatMoney(new_total)}.`;
}

function describeMove({ from, to }: NonNullable<Terms["move"]>): string {
  const fees = from.fee.amount === to.fee.amount ? "" : `${formatMoney(to.fee)} instead of `;
  return `Deliver on **${to.label}**, not ${from.label} (delivery ${fees}${formatMoney(from.fee)})`;
}

function describeLine(line: Line): string {
  return `**${line.quantity} × ${line.name}** (${formatMoney(priceOf(line))})`;
}
