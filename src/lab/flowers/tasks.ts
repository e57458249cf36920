import type { Skill, TaskOptions } from "papaver/company";
import { toolReferences } from "../store/references.ts";

const CHANGE_A_BOUQUET: Skill = {
  name: "change-a-bouquet",
  description: "Change the flowers, day or card of a booked delivery. Use it when the User wants any change to one.",
  instructions: `# Change a bouquet

1. Sign in with \`deliveries:read\` and \`deliveries:write\`.
2. Find the delivery with \`my_deliveries\`, the flowers with \`catalogue\` and a day with \`delivery_dates\`. Amounts are cents.
3. Call \`change_delivery\` once with the whole change, so that the User sees one price.
4. Give the User the link in the answer. They confirm on our page, in their own browser: you cannot do it for them.
5. Call \`my_deliveries\` again to see whether they did.

| Answer | What to do |
| --- | --- |
| \`out_of_stock\` | Offer other flowers from \`catalogue\` |
| \`day_full\`, \`date_unavailable\` | Offer a day that has a place left |
| \`past_cutoff\` | Tell the User that a delivery is final from 14:00 UTC on the day before |`,
};

/** What the florist does not offer, and how to use what it does. */
export function floristTasks(origin: string): TaskOptions {
  return {
    excluded: [
      {
        task: "Deliver today, on a Sunday or at a set hour",
        alternative: {
          instructions: "Offer the first day that has a place left.",
          references: toolReferences(origin, "delivery_dates"),
        },
      },
      {
        task: "Change a delivery's recipient or address",
        alternative: {
          instructions: "Cancel it before the cut-off, for a full refund, and book a new one.",
          references: toolReferences(origin, "cancel_delivery", "book_delivery"),
        },
      },
      {
        task: "Design a bouquet, or order flowers for a wedding",
        alternative: {
          instructions: "We send only what the catalogue shows.",
          references: [{ type: "web", url: `${origin}/` }],
        },
      },
    ],
    skills: [CHANGE_A_BOUQUET],
    feedback: ({ task }) =>
      /\b(move|reschedule|swap|card|message)\b/i.test(task)
        ? {
            instructions: "change_delivery changes the flowers, day and card.",
            references: toolReferences(origin, "change_delivery"),
          }
        : undefined,
  };
}
