import { z } from "zod";
import type { Read } from "../planner.ts";
import { bullets } from "../store/bullets.ts";
import { formatMoney, Money } from "../store/money.ts";
import { patternOf } from "./sentence.ts";

/* The parts of the tools' answers that the planner uses. */
const Product = z.object({ id: z.string(), name: z.string(), variety: z.string(), kind: z.string(), price: Money });
const Day = z.object({ date: z.string(), label: z.string(), cutoff_at: z.string() });
const Catalogue = z.object({
  products: z.array(Product.extend({ in_stock: z.int() })),
  card: z.object({ price: Money, max_characters: z.int(), default_message: z.string() }),
});
const Dates = z.object({ dates: z.array(Day.extend({ places_left: z.int(), fee: Money })) });
const Delivery = z.object({
  id: z.string(),
  status: z.string(),
  day: Day,
  product: Product,
  recipient: z.string(),
  card_message: z.string().nullable(),
  total: Money,
});
export type Delivery = z.infer<typeof Delivery>;
export type Day = z.infer<typeof Day>;

export const readCatalogue = async (read: Read): Promise<z.infer<typeof Catalogue>> =>
  Catalogue.parse(await read("catalogue"));

export const readDates = async (read: Read): Promise<z.infer<typeof Dates>["dates"]> =>
  Dates.parse(await read("delivery_dates")).dates;

export async function readUpcoming(read: Read): Promise<Delivery[]> {
  const { deliveries } = z.object({ deliveries: z.array(Delivery) }).parse(await read("my_deliveries"));
  return deliveries.filter(({ status }) => status === "booked" || status === "being_prepared");
}

export function describe({ day, product, recipient, card_message, total }: Delivery): string {
  const card = card_message === null ? "no card" : `a card that says “${card_message}”`;
  return `${day.label}: ${product.name} (${product.variety}) for ${recipient}, with ${card} (${formatMoney(total)})`;
}

/** Gives undefined for a question that it has no answer to. Only one about the customer needs a sign-in. */
export async function answer(text: string, read: Read): Promise<string | undefined> {
  if (/\b(cut-?off|how late|until when|deadline)\b/.test(text)) {
    const [day] = await readDates(read);
    return (
      day &&
      `A delivery can be booked, changed or cancelled until ${day.cutoff_at.slice(11, 16)} UTC on the day before.`
    );
  }
  if (/\b(my|booked)\b|day's\b/.test(text)) {
    const upcoming = await readUpcoming(read);
    return upcoming.length > 0 ? bullets("Still to come:", upcoming.map(describe)) : "You have no delivery to come.";
  }
  if (/\b(deliver|delivery|dates?|days?)\b/.test(text)) {
    const week = (await readDates(read)).slice(0, 6);
    const lines = week.map((day) => `${day.label}: ${day.places_left > 0 ? formatMoney(day.fee) : "full"}`);
    return bullets("The next delivery days, with their fees:", lines);
  }
  const { products, card } = await readCatalogue(read);
  if (/\b(cards?|notes?|messages?)\b/.test(text)) {
    return `A card costs ${formatMoney(card.price)} and holds ${card.max_characters} characters. With no words given, it says “${card.default_message}”`;
  }
  const named = products.filter((product) => patternOf(product).test(text));
  const ofKind = products.filter((product) => text.includes(product.kind));
  const all = /\b(flowers?|sell|have|stock|catalog(ue)?|prices?)\b/.test(text) ? products : [];
  const shown = [named, ofKind, all].find((some) => some.length > 0);
  const lines = shown?.map(
    ({ name, variety, price, in_stock }) =>
      `${name} (${variety}): ${formatMoney(price)}, ${in_stock > 0 ? `${in_stock} left` : "sold out"}`,
  );
  return lines && bullets("In the shop today:", lines);
}
