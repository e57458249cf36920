import type { Compilable, SchemaModule } from "kysely";
import { table } from "../table.ts";

export interface ApprovalTables {
  papaver_agent_approvals: {
    agent: string;
    id: string;
    user_id: string;
    tool: string;
    state: "pending" | "sent" | "settled" | "contested";
    sealed: string;
    lease: string | null;
    lease_until: number;
    created_at: number;
    /** Null while the outcome is unknown. */
    forget_at: number | null;
  };
}

export function approvalTables(schema: SchemaModule): Compilable[] {
  return [
    ...table(
      schema,
      "papaver_agent_approvals",
      {
        agent: "text",
        id: "text",
        sealed: "text",
        user_id: "text",
        lease: "text?",
        lease_until: "bigint",
        tool: "text",
        state: "text",
        created_at: "bigint",
        forget_at: "bigint?",
      },
      ["agent", "id"],
      ["agent", "user_id"],
      ["agent", "forget_at"],
    ),
  ];
}
