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
    /** When it was approved or rejected, which makes it an entry of the ledger. */
    decided_at: number | null;
    /** Null while the outcome is unknown. */
    forget_at: number | null;
  };
  papaver_agent_instructions: {
    agent: string;
    id: string;
    user_id: string;
    tool: string;
    /** The instruction, and how much of it is used. */
    sealed: string;
    /** Counts the changes of `sealed`. */
    version: number;
    created_at: number;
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
        decided_at: "bigint?",
        forget_at: "bigint?",
      },
      ["agent", "id"],
      ["agent", "user_id"],
      ["agent", "forget_at"],
    ),
    ...table(
      schema,
      "papaver_agent_instructions",
      {
        agent: "text",
        id: "text",
        user_id: "text",
        tool: "text",
        sealed: "text",
        version: "bigint",
        created_at: "bigint",
      },
      ["agent", "id"],
      ["agent", "user_id"],
    ),
  ];
}
