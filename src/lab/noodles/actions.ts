import { type Action, action, Refusal, type ScopeDefinition, TermsChanged } from "papaver/company";
import { z } from "zod";
import { Change, quoteChange } from "./changes.ts";
import { findCustomer } from "./customers.ts";
import { Dish, MENU } from "./menu.ts";
import type { OrderBook } from "./order-book.ts";
import { OrderView, viewOf } from "./orders.ts";
import { Slot, upcomingSlots } from "./slots.ts";
import { summarize } from "./summary.ts";

export const SCOPES: Record<string, ScopeDefinition> = {
  "orders:read": {
    description: "See your orders and when they arrive",
    changes: "none",
    personalData: true,
    signInTypes: ["direct", "device", "mediated"],
  },
  "orders:write": {
    description: "Change the dishes or delivery time of an order, on terms that you approve",
    changes: "reversible",
    personalData: true,
  },
};

/** All that an Agent can do at the noodle bar. */
export function noodleActions(book: OrderBook, clock: () => number): Action[] {
  const menu = action({
    name: "menu",
    description: "List the dishes that can be ordered, with their prices.",
    http: "GET /menu",
    output: z.object({ items: z.array(Dish) }),
    run: () => ({ items: [...MENU] }),
  });

  const deliverySlots = action({
    name: "delivery_slots",
    description: "List the delivery slots that can be booked in the next two weeks, with their fees.",
    http: "GET /slots",
    output: z.object({ slots: z.array(Slot) }),
    run: () => ({ slots: upcomingSlots(clock()) }),
  });

  const myOrders = action({
    name: "my_orders",
    description: "List the customer's recent orders. The one that can still be changed comes first.",
    http: "GET /orders",
    scopes: ["orders:read"],
    output: z.object({ orders: z.array(OrderView) }),
    async run({ account }) {
      const customer = findCustomer(account);
      const orders = customer ? await book.list(customer, clock()) : [];
      return { orders: orders.map((order) => viewOf(order, clock())) };
    },
  });

  const changeOrder = action({
    name: "change_order",
    description: "Move an order to another slot, add dishes or remove them. The customer approves the price first.",
    http: "PATCH /orders/{order_id}",
    scopes: ["orders:write"],
    input: Change,
    output: OrderView,

    // The basis is never shown to the Agent. An approval holds for as long as the basis stays the same.
    async propose({ account, input }) {
      const order = await book.find(account, input.order_id);
      if (!order) throw new Refusal("order_not_found", "You have no order with that ID.", { status: 404 });
      const { terms, changed } = quoteChange(order, input, clock());
      return { summary: summarize(terms), terms, basis: { order, changed } };
    },

    // Reached only with approved terms, and at most once. If another change took this version first, the customer
    // is asked again, with terms for the order as it is now.
    async run({ operation: { id, basis } }) {
      if (!(await book.append(basis.changed, id))) throw new TermsChanged();
      return viewOf(basis.changed, clock());
    },

    // After a crash or a time-out. A `run` may still be on its way, so "not there" does not mean "never" until its
    // version is taken. An unchanged copy of the order takes it, and then whatever the book says is final.
    async recover({ operation: { id, basis } }) {
      await book.append({ ...basis.order, version: basis.changed.version });
      const written = await book.writtenBy(id);
      return written ? { outcome: "done", result: viewOf(written, clock()) } : { outcome: "never" };
    },
  });

  return [menu, deliverySlots, myOrders, changeOrder];
}
