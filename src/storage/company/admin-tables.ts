import type { Compilable, SchemaModule } from "kysely";
import { table } from "../table.ts";

export interface AdminTables {
  /** The Companies that have used this database, with as much of their options as an operator's command needs. */
  papaver_companies: {
    company: string;
    origin: string;
    /** The name under which the Company Agent writes. */
    agent_name: string | null;
    /** `lifetimes.conversation`, in milliseconds. */
    keep_conversations: number;
  };
  papaver_blocks: {
    company: string;
    /** A hash of `agent`, which can be too long for an index. */
    key: string;
    agent: string;
    reason: string | null;
    created_at: number;
  };
  papaver_feedback: {
    company: string;
    id: string;
    client_id: string;
    user_id: string;
    account: string | null;
    /** JSON. */
    report: string;
    created_at: number;
  };
}

export function adminTables(schema: SchemaModule): Compilable[] {
  const created = { company: "text", created_at: "bigint" } as const;
  return [
    ...table(
      schema,
      "papaver_companies",
      { company: "text", origin: "text", agent_name: "text?", keep_conversations: "bigint" },
      ["company"],
    ),
    ...table(schema, "papaver_blocks", { ...created, key: "text", agent: "text", reason: "text?" }, ["company", "key"]),
    ...table(
      schema,
      "papaver_feedback",
      { ...created, id: "text", client_id: "text", user_id: "text", account: "text?", report: "text" },
      ["company", "id"],
      ["company", "created_at"],
    ),
  ];
}
