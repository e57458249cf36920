import type { Plan, Read } from "../../planner.ts";
import { type Basket, fetchAs, type Product, type Recurring, say } from "./answers.ts";
import { readProduct } from "./words.ts";

export const ADD = /\b(add|put|buy)\b/;
export const REMOVE = /\b(remove|drop|take)\b/;

/** Adds to the basket or the recurring delivery, or takes from it. A verb carries over: "add milk and two lemons". */
export async function changeGoods(text: string, isRecurring: boolean, read: Read): Promise<Plan> {
  const { products } = await fetchAs<{ products: Product[] }>(read, "catalogue");
  const wishes = [];
  let adds = !REMOVE.test(text);
  for (const clause of text.split(/[,;.?!]|\b(?:and|then|plus|please)\b/).filter((clause) => clause.trim())) {
    adds = ADD.test(clause) || (adds && !REMOVE.test(clause));
    const found = readProduct(clause, products);
    if (!found)
      return say(
        `I could not tell which one product you mean. The shop has: ${products.map(({ name }) => name).join(", ")}.`,
      );
    wishes.push({ ...found, adds });
  }

  const held = await fetchAs<Basket | Recurring>(read, isRecurring ? "my_recurring_delivery" : "my_basket");
  const counts = new Map<string, number>();
  for (const { product, quantity, adds } of wishes) {
    const count = counts.get(product.id) ?? held.items.find((line) => line.product_id === product.id)?.quantity ?? 0;
    if (!adds && count === 0)
      return say(`Your ${isRecurring ? "recurring delivery" : "basket"} has no ${product.name}.`);
    counts.set(product.id, adds ? count + (quantity ?? 1) : Math.max(0, count - (quantity ?? count)));
  }
  const items = [...counts].map(([product_id, quantity]) => ({ product_id, quantity }));
  return { kind: "change", tool: isRecurring ? "change_recurring_delivery" : "update_basket", input: { items } };
}
