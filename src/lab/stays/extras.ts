import { z } from "zod";
import { cents, Money } from "../store/money.ts";

export const Extra = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string(),
  price: Money,
  per: z.enum(["guest and night", "guest", "night", "stay"]).describe("What the price is charged for"),
});
export type Extra = z.infer<typeof Extra>;

export const EXTRAS: readonly Extra[] = [
  {
    id: "breakfast",
    name: "Breakfast",
    description: "Porridge, smoked trout, eggs from the yard and pear butter, until ten.",
    price: cents(1600),
    per: "guest and night",
  },
  {
    id: "sauna",
    name: "Sauna",
    description: "An evening in the wood-fired hut at the end of the jetty.",
    price: cents(2200),
    per: "guest",
  },
  {
    id: "rowing-boat",
    name: "Rowing boat",
    description: "Yours for as long as you stay, with oars that nearly match.",
    price: cents(1200),
    per: "night",
  },
  {
    id: "late-check-out",
    name: "Late check-out",
    description: "Keep the room until two on your last day.",
    price: cents(2500),
    per: "stay",
  },
];

/** How many times its price a stay pays. */
export function quantityOf({ per }: Extra, { guests, nights }: { guests: number; nights: number }): number {
  return { "guest and night": guests * nights, guest: guests, night: nights, stay: 1 }[per];
}
