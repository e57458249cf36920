import type { ExcludedTask, Skill, TaskOptions } from "papaver/company";
import { toolReferences } from "../store/references.ts";

const CHANGE_A_DELIVERY: Skill = {
  name: "change-a-delivery",
  description: "Move a scheduled delivery, or add or remove dishes. Use it when the User wants any change to an order.",
  instructions: `# Change a delivery

1. Sign in with \`orders:read\` and \`orders:write\`.
2. Call \`my_orders\`. Only an order with \`changeable: true\` can be changed, and it comes first.
3. Take a \`slot_id\` from \`delivery_slots\`, and each \`item_id\` from \`menu\`. Times are UTC, and amounts are cents.
4. Call \`change_order\` once with the whole change, so that the User approves one price.
5. Show the User the terms, and send the same request again with their approval.

| Answer | What to do |
| --- | --- |
| New terms after an approval | The order changed meanwhile. Ask the User again |
| \`slot_unavailable\` | Offer other slots. We are closed on Mondays |
| \`slot_full\`, \`sold_out\` | Offer what is in \`slots\` or \`items\` |
| \`past_cutoff\` | Tell the User that an order is final three hours before it arrives |`,
};

/** What the noodle bar does not offer, how to use what it does, and an ear for the rest. */
export function noodleTasks(origin: string): TaskOptions & { excluded: ExcludedTask[]; skills: Skill[] } {
  const changeOrder = toolReferences(origin, "change_order");
  return {
    excluded: [
      {
        task: "Cancel an order",
        alternative: {
          instructions: "Move it to a later slot, or remove all dishes but one.",
          references: changeOrder,
        },
      },
      {
        task: "Book a table",
        alternative: { instructions: "We only deliver.", references: [{ type: "web", url: `${origin}/` }] },
      },
      { task: "Close an account" },
    ],
    skills: [CHANGE_A_DELIVERY],
    // A real Company would keep the report. Its words only choose between two fixed answers, and are never followed.
    feedback: ({ task }) =>
      /\b(move|reschedule|postpone|add|remove)\b/i.test(task)
        ? { instructions: "change_order moves a delivery, and adds or removes dishes.", references: changeOrder }
        : undefined,
  };
}
