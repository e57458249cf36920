import { z } from "zod";
import type { JsonObject } from "../../protocol/json.ts";
import type { Order } from "./answers.ts";

/** The store's terms last 15 minutes, so after this no copy of an approval can still act. */
const SETTLING_TIME = 20 * 60 * 1000;

const Amount = z.object({ amount: z.number() });
const Place = z.object({ id: z.string() });
const Terms = z.object({
  order_id: z.string(),
  price_difference: Amount,
  new_total: Amount,
  move: z.object({ from: Place, to: Place }).optional(),
});

export interface Finding {
  outcome: "done" | "never";
  text: string;
}

/** What the orders say of an approval that got no answer. Gives nothing while the change may still be on its way. */
export function findOutcome(
  approval: { terms: JsonObject; decidedAt: string },
  orders: readonly Order[],
  now: number,
): Finding | undefined {
  const { order_id, price_difference, new_total, move } = Terms.parse(approval.terms);
  const order = orders.find(({ id }) => id === order_id);
  const shows = (total: number, slot: { id: string } | undefined): boolean =>
    order?.total.amount === total && (!slot || order.slot.id === slot.id);
  const isAsApproved = shows(new_total.amount, move?.to);
  const isAsBefore = shows(new_total.amount - price_difference.amount, move?.from);

  if (isAsApproved && !isAsBefore) {
    return {
      outcome: "done",
      text: "The store gave no answer, but your order shows the change that you approved earlier.",
    };
  }
  if (now < Date.parse(approval.decidedAt) + SETTLING_TIME) return undefined;
  if (isAsBefore && !isAsApproved) {
    return {
      outcome: "never",
      text: "Your order is as it was and those terms have expired, so that change did not happen.",
    };
  }
  // Of the two mistakes, to count a change that never happened is the safer.
  return {
    outcome: "done",
    text: "I cannot tell whether that change happened, but it no longer can. Look at your order before you ask again.",
  };
}
