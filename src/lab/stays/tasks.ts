import type { Skill, TaskOptions } from "papaver/company";
import { toolReferences } from "../store/references.ts";

const MOVE_A_STAY: Skill = {
  name: "move-a-stay",
  description: "Move a stay, or change its room, guests or extras. Use it when the User wants any change to a stay.",
  instructions: `# Move a stay

1. Sign in with \`stays:read\` and \`stays:write\`.
2. Call \`my_stays\`. Only a stay with \`changeable: true\` can be changed.
3. A weekend begins on Friday. A stay that is given a new \`check_in\` keeps its length. Amounts are cents.
4. Call \`change_stay\` once with the whole change, extras included, so that the User approves one price.
5. Show the User the terms, and send the same request again with their approval.

| Answer | What to do |
| --- | --- |
| \`room_unavailable\`, \`too_many_guests\` | Offer the rooms that the message names, or find other dates with \`availability\` |
| \`too_few_nights\` | Offer a second night |
| \`past_cutoff\` | Tell the User that a stay is final from 15:00 UTC, two days before arrival |`,
};

/** What the guesthouse does not offer, and how to use what it does. */
export function tasks(origin: string): TaskOptions {
  return {
    excluded: [
      {
        task: "Cancel a stay",
        alternative: {
          instructions: "Move it to later dates, or shorten it.",
          references: toolReferences(origin, "change_stay"),
        },
      },
      {
        task: "Hold a room without booking it",
        alternative: {
          instructions: "Book it. Its dates can be changed afterwards.",
          references: toolReferences(origin, "book_stay"),
        },
      },
      {
        task: "Book a table for dinner",
        alternative: {
          instructions: "We serve only breakfast, as an extra to a stay.",
          references: toolReferences(origin, "extras"),
        },
      },
      { task: "Pay for a stay, or get a refund" },
    ],
    skills: [MOVE_A_STAY],
    // A real Company would keep the report. Its words only choose between two fixed answers, and are never followed.
    feedback: ({ task }) =>
      /\b(move|reschedule|postpone|extend|shorten|breakfast)\b/i.test(task)
        ? {
            instructions: "change_stay changes the dates, room, guests and extras.",
            references: toolReferences(origin, "change_stay"),
          }
        : undefined,
  };
}
