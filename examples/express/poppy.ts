import { action, createCompany, Refusal } from "papaver/company";
import { sqlite } from "papaver/sqlite";
import { z } from "zod";
import { currentCustomer } from "./login.ts";
import { hasOrder, moveOrder, slots } from "./orders.ts";

const changeOrder = action({
  name: "change_order",
  description: "Move an order's delivery to another slot.",
  http: "PATCH /orders/{order_id}",
  scopes: ["orders:write"],
  input: z.object({ order_id: z.string(), slot_id: z.enum(slots) }),
  propose({ input, account }) {
    if (!hasOrder(account, input.order_id)) throw new Refusal("not_found", "You have no such order.");
    return { summary: `Deliver order ${input.order_id} on ${input.slot_id}, at no extra cost.`, terms: input };
  },
  run: ({ operation }) => moveOrder(operation.terms, operation.id), // Only once approved, and at most once
});

export const company = createCompany({
  origin: `http://localhost:${process.env.PORT ?? 3000}`,
  name: "Noodles",
  secret: process.env.PAPAVER_SECRET,
  storage: sqlite("poppy.db"),
  scopes: { "orders:write": { description: "Change your orders", changes: "reversible", personalData: true } },
  signIn: { account: currentCustomer, loginUrl: (next) => `/login?next=${encodeURIComponent(next)}` },
  actions: [changeOrder],
});
