import { z } from "zod";

export const Money = z.object({
  amount: z.int().describe("In minor units: 650 is $6.50"),
  currency: z.literal("USD"),
});
export type Money = z.infer<typeof Money>;

export function cents(amount: number): Money {
  return { amount, currency: "USD" };
}

export function formatMoney({ amount, currency }: Money): string {
  return new Intl.NumberFormat("en-US", { style: "currency", currency }).format(amount / 100);
}
