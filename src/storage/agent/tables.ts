import type { Compilable, SchemaModule } from "kysely";
import { table } from "../table.ts";
import type { StoredSignIn } from "./sign-ins.ts";

export interface AgentTables {
  papaver_agent_keys: { agent: string; generation: number; public_key: string; sealed: string; signs_from: number };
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
  /** The domains that a user has used, each with the User ID of its latest use. */
  papaver_agent_domains: { agent: string; app_user: string; domain: string; user_id: string };
  /** The Agent ID of each of the app's agents that has acted under a User ID. */
  papaver_agent_agent_ids: { agent: string; user_id: string; name: string; agent_id: string };
  papaver_agent_sessions: {
    agent: string;
    user_id: string;
    declaration: string;
    sid: string;
    /** What the Company issued for it, in the versions where it issues anything. */
    sealed: string | null;
    lease: string | null;
    lease_until: number;
  };
  papaver_agent_grants: {
    agent: string;
    id: string;
    user_id: string;
    sealed: string;
    lease: string | null;
    lease_until: number;
    /** When the upkeep may next try to revoke it, which is never while it is in use, and how often it has tried. */
    retry_at: number | null;
    retries: number;
  };
  papaver_agent_sign_ins: { agent: string } & StoredSignIn;
}

export function agentTables(schema: SchemaModule): Compilable[] {
  const sealed = { agent: "text", id: "text", sealed: "text" } as const;
  const leased = { ...sealed, user_id: "text", lease: "text?", lease_until: "bigint" } as const;
  return [
    ...table(
      schema,
      "papaver_agent_keys",
      { agent: "text", generation: "bigint", public_key: "text", sealed: "text", signs_from: "bigint" },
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
    ...table(schema, "papaver_agent_domains", { agent: "text", app_user: "text", domain: "text", user_id: "text" }, [
      "agent",
      "app_user",
      "domain",
    ]),
    ...table(schema, "papaver_agent_agent_ids", { agent: "text", user_id: "text", name: "text", agent_id: "text" }, [
      "agent",
      "user_id",
      "name",
    ]),
    ...table(
      schema,
      "papaver_agent_sessions",
      {
        agent: "text",
        user_id: "text",
        declaration: "text",
        sid: "text",
        sealed: "text?",
        lease: "text?",
        lease_until: "bigint",
      },
      ["agent", "user_id", "declaration"],
    ),
    ...table(
      schema,
      "papaver_agent_grants",
      { ...leased, retry_at: "bigint?", retries: "bigint" },
      ["agent", "id"],
      ["agent", "user_id"],
      ["agent", "retry_at"],
    ),
    ...table(
      schema,
      "papaver_agent_sign_ins",
      { ...sealed, app_user: "text", state: "text", due_at: "bigint", expires_at: "bigint" },
      ["agent", "id"],
      ["agent", "app_user", "expires_at"],
      ["agent", "expires_at"],
    ),
  ];
}
