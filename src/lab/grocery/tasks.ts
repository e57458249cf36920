import type { Alternative, TaskOptions } from "papaver/company";
import { toolReferences } from "../store/references.ts";

const DO_THE_SHOPPING = `# Do the shopping

1. Sign in with \`orders:read\`, \`basket:write\` and \`orders:write\`.
2. Find products with \`catalogue\`, and fill the basket with \`update_basket\`. Amounts are cents, and times are UTC.
3. Take a slot with places left from \`delivery_slots\`, and try it with \`preview_checkout\`.
4. Call \`checkout\`, show the User the terms, and send the same request again with their approval.

For what is wanted every week, call \`change_recurring_delivery\` once with the whole change.

| Answer | What to do |
| --- | --- |
| \`below_minimum\`, \`out_of_stock\` | The message says by how much. Ask the User what to add or drop |
| \`slot_full\`, \`slot_unavailable\` | Offer other slots. Each closes at 20:00 on the day before |`;

export function groceryTasks(origin: string): TaskOptions {
  const use = (tool: string, instructions: string): Alternative => ({
    instructions,
    references: toolReferences(origin, tool),
  });
  return {
    excluded: [
      {
        task: "Add a payment card",
        alternative: use("set_default_payment_method", "We take no card numbers. Choose a card on the account."),
      },
      {
        task: "Get a refund for a delivered order",
        alternative: use("open_support_case", "Open a support case that names the order."),
      },
      {
        task: "Change the goods in a placed order",
        alternative: use("cancel_order", "Cancel it before its cut-off, and check out a new basket."),
      },
      { task: "Get a delivery today", alternative: use("delivery_slots", "Book by 20:00 UTC for tomorrow.") },
      {
        task: "Close an account",
        alternative: use("change_recurring_delivery", "Pause the recurring delivery, and nothing more is booked."),
      },
    ],
    skills: [
      {
        name: "do-the-shopping",
        description: "Fill a basket and order it, or change the weekly delivery. Use it when the User wants groceries.",
        instructions: DO_THE_SHOPPING,
      },
    ],
    feedback: ({ task }) =>
      /\b(recurring|weekly)\b/i.test(task)
        ? use("change_recurring_delivery", "This moves, changes or pauses the weekly delivery.")
        : undefined,
  };
}
