import type { Compilable, SchemaModule } from "kysely";
import { table } from "../table.ts";

export interface HeldConversationTables {
  papaver_agent_conversations: {
    agent: string;
    user_id: string;
    id: string;
    /** Whether it is a Direct Conversation, and how far it has been read. */
    sealed: string;
    /** Counts the changes of `sealed`. */
    version: number;
    forget_at: number;
  };
}

export function heldConversationTables(schema: SchemaModule): Compilable[] {
  return table(
    schema,
    "papaver_agent_conversations",
    { agent: "text", user_id: "text", id: "text", sealed: "text", version: "bigint", forget_at: "bigint" },
    ["agent", "user_id", "id"],
    ["agent", "forget_at"],
  );
}
