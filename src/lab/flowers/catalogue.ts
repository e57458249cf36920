import { z } from "zod";
import { cents, Money } from "../store/index.ts";

export const Product = z.object({
  id: z.string(),
  name: z.string(),
  kind: z.enum(["bouquet", "plant"]),
  variety: z.string().describe('What it mainly is, such as "peonies"'),
  description: z.string(),
  price: Money,
});
export type Product = z.infer<typeof Product>;

/** Each with its price in cents, and how many a new copy of the shop has left. */
const GOODS = [
  ["peonies", "Blush Hour", "bouquet", 6400, 4, "Ten ruffled heads, cut in bud so that they open on the table."],
  ["tulips", "Canal Morning", "bouquet", 4200, 12, "Apricot, lemon and rose. They keep growing in the vase."],
  ["sunflowers", "High Noon", "bouquet", 3800, 9, "Five broad faces, with nothing to distract from them."],
  ["roses", "Velvet Letter", "bouquet", 5800, 1, "Deep red and heavily scented, with the thorns taken off."],
  ["cornflowers", "Field Margin", "bouquet", 3400, 7, "A loose blue handful, as if picked on the walk home."],
  ["dahlias", "Last Bonfire", "bouquet", 4800, 0, "Copper and ember, from the bed behind the glasshouse."],
  ["fern", "Quiet Corner", "plant", 2900, 6, "In a clay pot. It likes shade and a steamy bathroom."],
  ["orchid", "Night Moth", "plant", 4500, 3, "One arching stem that flowers for months. Water weekly."],
] as const;

export type Variety = (typeof GOODS)[number][0];

export const PRODUCTS: readonly Product[] = GOODS.map(([variety, name, kind, amount, , description]) => ({
  id: variety,
  name,
  kind,
  variety,
  description,
  price: cents(amount),
}));

export const OPENING_STOCK: Readonly<Record<string, number>> = Object.fromEntries(
  GOODS.map(([id, , , , stock]) => [id, stock]),
);

export const CARD = { price: cents(350), max_characters: 160, default_message: "Thinking of you." };

export function titleOf({ name, variety }: Pick<Product, "name" | "variety">): string {
  return `${name} (${variety})`;
}
