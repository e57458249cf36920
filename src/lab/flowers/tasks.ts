import type { Alternative, TaskOptions } from "papaver/company";

/** What the florist does not offer, and what comes closest. */
export function floristTasks(origin: string): TaskOptions {
  const tools = (...names: string[]): Alternative["references"] =>
    names.flatMap((name) => [
      { type: "openapi", url: `${origin}/poppy/openapi.json`, operation_id: name },
      { type: "mcp", url: `${origin}/poppy/mcp`, tool: name },
    ]);
  return {
    excluded: [
      {
        task: "Deliver today, on a Sunday or at a set hour",
        alternative: {
          instructions: "Offer the first day that has a place left.",
          references: tools("delivery_dates"),
        },
      },
      {
        task: "Change a delivery's recipient or address",
        alternative: {
          instructions: "Cancel it before the cut-off, for a full refund, and book a new one.",
          references: tools("cancel_delivery", "book_delivery"),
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
  };
}
