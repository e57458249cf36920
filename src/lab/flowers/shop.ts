import { z } from "zod";
import { addDays, type Customer, cents, dateOf, Money } from "../store/index.ts";
import { Day, dayOn, isOpen, openDays, placesOn, roomyDate } from "./calendar.ts";
import { CARD, OPENING_STOCK, PRODUCTS, Product } from "./catalogue.ts";

export const CUSTOMERS: readonly Customer[] = [
  { id: "marisol", name: "Marisol Achterberg", email: "marisol@flowers.example", password: "cut-on-the-slant" },
  { id: "emeka", name: "Emeka Varga", email: "emeka@flowers.example", password: "fresh-water-daily" },
];

export type Delivery = {
  id: string;
  customer: string;
  date: string;
  product: string;
  recipient: string;
  address: string;
  card: string | null;
  cancelled: boolean;
};

/** One visitor's copy. Its customers share the stock and the van. `stock` is what no delivery has claimed. */
export type Shop = { stock: Record<string, number>; deliveries: Delivery[] };

export function seed(now: number): Shop {
  const friday = roomyDate("Friday", now);
  const aunt = { customer: "marisol", recipient: "Aunt Philippa", address: "12 Tanner's Walk" };
  const friend = { customer: "marisol", recipient: "Joaquim Bell", address: "Flat 3, 40 Quince Street" };
  const sister = { customer: "emeka", recipient: "Noor Varga", address: "7 Weir Cottages" };
  const booked = [
    { ...aunt, date: addDays(friday, -14), product: "cornflowers", card: "Thank you for the jam." },
    { ...aunt, date: friday, product: "tulips", card: null },
    {
      ...friend,
      date: roomyDate("Tuesday", now),
      product: "fern",
      card: "For the new flat. It forgives almost anything.",
    },
    { ...sister, date: friday, product: "sunflowers", card: null },
  ];
  return {
    stock: { ...OPENING_STOCK },
    deliveries: booked.map((delivery, index) => ({ ...delivery, id: deliveryId(index), cancelled: false })),
  };
}

export function deliveryId(index: number): string {
  return `LW-${2041 + index}`;
}

export const Catalogue = z.object({
  products: z.array(Product.extend({ in_stock: z.int() })),
  card: z.object({ price: Money, max_characters: z.int(), default_message: z.string() }),
});
export type Catalogue = z.infer<typeof Catalogue>;

export function catalogueOf(shop: Shop): Catalogue {
  return { products: PRODUCTS.map((product) => ({ ...product, in_stock: shop.stock[product.id] ?? 0 })), card: CARD };
}

export const OfferedDay = Day.extend({ places_left: z.int().describe("0 if the van is full") });
export type OfferedDay = z.infer<typeof OfferedDay>;

export function offeredDays(shop: Shop, now: number): OfferedDay[] {
  return openDays(now).map((day) => {
    const taken = shop.deliveries.filter(({ date, cancelled }) => date === day.date && !cancelled).length;
    return { ...day, places_left: placesOn(day) - taken };
  });
}

export const DeliveryView = z.object({
  id: z.string(),
  status: z.enum(["booked", "being_prepared", "delivered", "cancelled"]).describe("Only a booked one can be changed"),
  day: Day,
  product: Product,
  recipient: z.string(),
  address: z.string(),
  card_message: z.string().nullable(),
  total: Money.describe("With the card and the day's delivery fee"),
});
export type DeliveryView = z.infer<typeof DeliveryView>;

export function viewOf(delivery: Delivery, now: number): DeliveryView {
  const { id, recipient, address, card } = delivery;
  const day = dayOn(delivery.date);
  const product = PRODUCTS.find((one) => one.id === delivery.product);
  if (!product) throw new Error(`Delivery ${id} holds "${delivery.product}", which the catalogue lacks.`);
  const total = cents(product.price.amount + day.fee.amount + (card === null ? 0 : CARD.price.amount));
  return { id, status: statusOf(delivery, day, now), day, product, recipient, address, card_message: card, total };
}

function statusOf({ cancelled }: Delivery, day: Day, now: number): DeliveryView["status"] {
  if (cancelled) return "cancelled";
  if (isOpen(day, now)) return "booked";
  return day.date < dateOf(now) ? "delivered" : "being_prepared";
}

/** Those still to come, soonest first, and then the rest, latest first. */
export function deliveriesOf(shop: Shop, customer: string, now: number): DeliveryView[] {
  const all = shop.deliveries
    .filter((delivery) => delivery.customer === customer)
    .map((delivery) => viewOf(delivery, now))
    .sort((a, b) => a.day.date.localeCompare(b.day.date));
  const isOver = ({ status }: DeliveryView): boolean => status === "delivered" || status === "cancelled";
  return [...all.filter((view) => !isOver(view)), ...all.filter(isOver).reverse()];
}
