import { z } from "zod";
import { Id } from "../../store/ids.ts";
import { toolsFor } from "../../store/index.ts";
import { accountOf } from "../accounts.ts";
import { quoteCancellation, quoteMove } from "../checkout.ts";
import { quoteRecurring, quoteSkip, RecurringChange } from "../recurring.ts";
import type { State } from "../state.ts";
import { latestFirst, OrderView, orderView, RecurringView, recurringView } from "../views.ts";

const { read, change } = toolsFor<State>();
const order_id = Id.describe("From my_orders");

export const DELIVERIES = [
  read({
    name: "my_recurring_delivery",
    description: "Show the customer's weekly delivery: what it holds, and when it next comes.",
    http: "GET /recurring",
    scopes: ["orders:read"],
    output: RecurringView,
    run: (state, customer) => recurringView(accountOf(state, customer)),
  }),
  change({
    name: "change_recurring_delivery",
    description:
      "Change the weekly delivery's day, time, goods, address or card, or pause or resume it. The customer approves first.",
    http: "PATCH /recurring",
    scopes: ["orders:write"],
    input: RecurringChange,
    output: RecurringView,
    quote: quoteRecurring,
  }),
  change({
    name: "skip_recurring_delivery",
    description: "Skip the next weekly delivery, and keep the later ones. The customer approves first.",
    http: "POST /recurring/skip",
    scopes: ["orders:write"],
    input: z.object({
      date: z.iso.date().describe("slot.date from my_recurring_delivery, so that no second week is skipped by mistake"),
    }),
    output: RecurringView,
    quote: quoteSkip,
  }),
  read({
    name: "my_orders",
    description: "List the customer's orders, latest delivery first. A weekly delivery joins them at its cut-off.",
    http: "GET /orders",
    scopes: ["orders:read"],
    output: z.object({ orders: z.array(OrderView) }),
    run: (state, customer, _, now) => ({
      orders: latestFirst(accountOf(state, customer).orders).map((order) => orderView(order, now)),
    }),
  }),
  change({
    name: "move_order",
    description: "Move a scheduled order to another slot. The customer approves the price first.",
    http: "PATCH /orders/{order_id}",
    scopes: ["orders:write"],
    input: z.object({ order_id, slot_id: Id.describe("From delivery_slots") }),
    output: OrderView,
    quote: quoteMove,
  }),
  change({
    name: "cancel_order",
    description: "Cancel a scheduled order, free of charge. The customer approves first.",
    http: "POST /orders/{order_id}/cancel",
    scopes: ["orders:write"],
    input: z.object({ order_id }),
    output: OrderView,
    quote: quoteCancellation,
  }),
];
