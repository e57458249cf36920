import { z } from "zod";
import { Id } from "../../store/ids.ts";
import { cents, Money, toolsFor } from "../../store/index.ts";
import { accountOf } from "../accounts.ts";
import { AISLES, searchProducts } from "../catalogue.ts";
import { Checkout, draftOrder, quoteCheckout } from "../checkout.ts";
import { dollars, MAX_QUANTITY, MINIMUM_ORDER, withQuantity } from "../pricing.ts";
import { placesLeft, upcomingSlots } from "../slots.ts";
import type { State } from "../state.ts";
import {
  BasketView,
  basketView,
  DeliveryView,
  deliveryView,
  OrderView,
  Quantities,
  SlotView,
  slotView,
} from "../views.ts";

const { read, write, change } = toolsFor<State>();

const Product = z.object({
  id: z.string(),
  name: z.string(),
  size: z.string(),
  aisle: z.enum(AISLES),
  description: z.string(),
  price: Money,
  in_stock: z.int(),
});

export const SHOPPING = [
  read({
    name: "catalogue",
    description: "List or search the products, with their prices and stock.",
    http: "GET /products",
    input: z.object({
      query: z.string().max(100).optional().describe("Words that must all be found"),
      aisle: z.enum(AISLES).optional(),
    }),
    output: z.object({ products: z.array(Product) }),
    run: (state, _, { query, aisle }) => ({
      products: searchProducts(query, aisle).map(({ stock: _, price, ...product }) => ({
        ...product,
        price: cents(price),
        in_stock: state.stock[product.id] ?? 0,
      })),
    }),
  }),
  read({
    name: "delivery_slots",
    description: "List the next two weeks' delivery slots, with their fees. One with no places left is full.",
    http: "GET /slots",
    output: z.object({ slots: z.array(SlotView.extend({ places_left: z.int() })) }),
    run: (state, _customer, _input, now) => ({
      slots: upcomingSlots(now).map((slot) => ({ ...slotView(slot), places_left: placesLeft(state, slot) })),
    }),
  }),
  read({
    name: "my_basket",
    description: "Show the customer's basket.",
    http: "GET /basket",
    scopes: ["orders:read"],
    output: BasketView,
    run: (state, customer) => basketView(accountOf(state, customer)),
  }),
  write({
    name: "add_to_basket",
    description: "Put more of a product in the basket. Nothing is bought or set aside until checkout.",
    http: "POST /basket/items",
    scopes: ["basket:write"],
    input: z.object({ product_id: Id.describe("From catalogue"), quantity: z.int().min(1).max(MAX_QUANTITY) }),
    output: BasketView,
    apply(state, customer, { product_id, quantity }) {
      const account = accountOf(state, customer);
      account.basket = withQuantity(
        account.basket,
        product_id,
        (account.basket[product_id] ?? 0) + quantity,
        state.stock,
      );
      return { next: state, result: basketView(account) };
    },
  }),
  write({
    name: "update_basket",
    description: "Set how many of some products the basket holds, or take them out.",
    http: "PATCH /basket",
    scopes: ["basket:write"],
    input: z.object({ items: Quantities }),
    output: BasketView,
    apply(state, customer, { items }) {
      const account = accountOf(state, customer);
      for (const { product_id, quantity } of items)
        account.basket = withQuantity(account.basket, product_id, quantity, state.stock);
      return { next: state, result: basketView(account) };
    },
  }),
  read({
    name: "preview_checkout",
    description: "Show the order that the basket would become in a slot, or why it cannot. It books nothing.",
    http: "GET /checkout",
    scopes: ["orders:read"],
    input: Checkout,
    output: DeliveryView,
    run: (state, customer, input, now) => deliveryView(draftOrder(state, accountOf(state, customer), input, now)),
  }),
  change({
    name: "checkout",
    description: `Order what is in the basket, which must come to ${dollars(MINIMUM_ORDER)} or more. The customer approves the price first.`,
    http: "POST /checkout",
    scopes: ["orders:write"],
    input: Checkout,
    output: OrderView,
    quote: quoteCheckout,
  }),
];
