import { z } from "zod";

export const Money = z.object({
  amount: z.int().describe("In minor units: 650 is $6.50"),
  currency: z.literal("USD"),
});
export type Money = z.infer<typeof Money>;

const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

export function cents(amount: number): Money {
  return { amount, currency: "USD" };
}

export function formatMoney({ amount }: Money): string {
  return DOLLARS.format(amount / 100);
}

/** "$6.50 more", "$2.00 less" or "the same". */
export function describeDifference({ amount }: Money): string {
  return amount === 0 ? "the same" : `${formatMoney(cents(Math.abs(amount)))} ${amount > 0 ? "more" : "less"}`;
}
