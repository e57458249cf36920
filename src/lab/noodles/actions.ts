import { Refusal, type ScopeDefinition } from "papaver/company";
import { z } from "zod";
import { toolsFor } from "../store/index.ts";
import { Change, quoteChange } from "./changes.ts";
import type { Regular } from "./customers.ts";
import { Dish, MENU, SOLD_OUT } from "./menu.ts";
import { type Kitchen, OrderView, ordersOf, viewOf } from "./orders.ts";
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

const { read, change } = toolsFor<Kitchen, Regular>();

/** All that an Agent can do at the noodle bar. */
export const ACTIONS = [
  read({
    name: "menu",
    description: "List the dishes that can be ordered, with their prices, and those that are sold out.",
    http: "GET /menu",
    output: z.object({ items: z.array(Dish), sold_out: z.array(Dish) }),
    run: () => ({ items: [...MENU], sold_out: [...SOLD_OUT] }),
  }),
  read({
    name: "delivery_slots",
    description:
      "List the delivery slots that can be booked in the next two weeks, with their fees, and the full ones.",
    http: "GET /slots",
    output: z.object({ slots: z.array(Slot), full: z.array(Slot) }),
    run: (_kitchen, _customer, _input, now) => upcomingSlots(now),
  }),
  read({
    name: "my_orders",
    description: "List the customer's recent orders. The one that can still be changed comes first.",
    http: "GET /orders",
    scopes: ["orders:read"],
    output: z.object({ orders: z.array(OrderView) }),
    run: (kitchen, customer, _input, now) => ({ orders: ordersOf(kitchen, customer, now) }),
  }),
  change({
    name: "change_order",
    description: "Move an order to another slot, add dishes or remove them. The customer approves the price first.",
    http: "PATCH /orders/{order_id}",
    scopes: ["orders:write"],
    input: Change,
    output: OrderView,
    quote({ orders }, customer, input, now) {
      const order = orders.find((each) => each.id === input.order_id && each.customer === customer.id);
      if (!order) throw new Refusal("order_not_found", "You have no order with that ID.", { status: 404 });
      const { terms, changed } = quoteChange(order, input, now);
      return {
        summary: summarize(terms),
        terms,
        // After any other change to the order, the customer is asked again.
        basis: order.version,
        next: { orders: orders.map((each) => (each === order ? changed : each)) },
        result: viewOf(changed, now),
      };
    },
  }),
];
