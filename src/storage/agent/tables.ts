import type { Compilable, SchemaModule } from "kysely";
import { table } from "../table.ts";

export interface AgentTables {
  papaver_agent_keys: { agent: string; generation: number; public_key: string; sealed: string; created_at: number };
  /** One of the app's users at one Company. */
  papaver_agent_links: {
    agent: string;
    app_user: string;
    company: string;
    user_id: string;
    /** The sign-in in use. Any other grant of the link awaits revocation. */
    grant_id: string | null;
    signed_out_at: number | null;
  };
  papaver_agent_sessions: { agent: string; user_id: string; declaration: string; sid: string };
  papaver_agent_grants: {
    agent: string;
    id: string;
    user_id: string;
    sealed: string;
    lease: string | null;
    lease_until: number;
  };
  papaver_agent_sign_ins: { agent: string; id: string; app_user: string; sealed: string; expires_at: number };
}

export function agentTables(schema: SchemaModule): Compilable[] {
  const sealed = { agent: "text", id: "text", sealed: "text" } as const;
  const leased = { ...sealed, user_id: "text", lease: "text?", lease_until: "bigint" } as const;
  return [
    ...table(
      schema,
      "papaver_agent_keys",
      { agent: "text", generation: "bigint", public_key: "text", sealed: "text", created_at: "bigint" },
      ["agent", "generation"],
    ),
    ...table(
      schema,
      "papaver_agent_links",
      {
        agent: "text",
        app_user: "text",
        company: "text",
        user_id: "text",
        grant_id: "text?",
        signed_out_at: "bigint?",
      },
      ["agent", "app_user", "company"],
      ["agent", "user_id"],
    ),
    ...table(schema, "papaver_agent_sessions", { agent: "text", user_id: "text", declaration: "text", sid: "text" }, [
      "agent",
      "user_id",
      "declaration",
    ]),
    ...table(schema, "papaver_agent_grants", leased, ["agent", "id"], ["agent", "user_id"]),
    ...table(
      schema,
      "papaver_agent_sign_ins",
      { ...sealed, app_user: "text", expires_at: "bigint" },
      ["agent", "id"],
      ["agent", "app_user"],
      ["agent", "expires_at"],
    ),
  ];
}
