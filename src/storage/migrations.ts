import type { ColumnDataType, Compilable, CreateTableBuilder, SchemaModule } from "kysely";
import type { Layout } from "./migrate.ts";
import type { Tables } from "./tables.ts";

type Column = "text" | "text?" | "bigint" | "bigint?";

/** A table and its indexes. A type that ends in "?" allows null. */
function table(
  schema: SchemaModule,
  name: keyof Tables,
  columns: Record<string, Column>,
  primaryKey: string[],
  ...indexes: string[][]
): Compilable[] {
  const created = Object.entries(columns).reduce(
    (builder, [column, type]) =>
      builder.addColumn(column, type.replace("?", "") as ColumnDataType, (it) =>
        type.endsWith("?") ? it : it.notNull(),
      ),
    schema.createTable(name) as CreateTableBuilder<string, string>,
  );
  return [
    created.addPrimaryKeyConstraint(`${name}_key`, primaryKey),
    ...indexes.map((on) =>
      schema
        .createIndex(`${name}_by_${on.at(-1)}`)
        .on(name)
        .columns(on),
    ),
  ];
}

function companyTables(schema: SchemaModule): Compilable[] {
  const expiry = ["company", "expires_at"];
  const expiring = { company: "text", expires_at: "bigint" } as const;
  const token = { ...expiring, hash: "text", grant_id: "text" } as const;
  return [
    ...table(schema, "papaver_replays", { ...expiring, key: "text" }, ["company", "key"], expiry),
    ...table(schema, "papaver_counters", { ...expiring, key: "text", count: "bigint" }, ["company", "key"], expiry),
    ...table(
      schema,
      "papaver_sessions",
      { ...expiring, client_id: "text", user_id: "text", sid: "text", id: "text", agent_id: "text?", account: "text?" },
      ["company", "client_id", "user_id", "sid"],
      ["company", "id"],
      expiry,
    ),
    ...table(schema, "papaver_codes", { ...token, grant_id: "text?", consent: "text" }, ["company", "hash"], expiry),
    ...table(
      schema,
      "papaver_grants",
      {
        ...expiring,
        id: "text",
        client_id: "text",
        client_name: "text",
        account: "text",
        scope: "text",
        generation: "bigint",
        nonce: "text",
        created_at: "bigint",
        revoked_at: "bigint?",
      },
      ["company", "id"],
      ["company", "account"],
      expiry,
    ),
    ...table(schema, "papaver_refresh_tokens", { ...token, generation: "bigint" }, ["company", "hash"], expiry),
    ...table(schema, "papaver_access_tokens", { ...token, scope: "text" }, ["company", "hash"], expiry),
    ...table(
      schema,
      "papaver_operations",
      {
        ...expiring,
        id: "text",
        client_id: "text",
        user_id: "text",
        account: "text?",
        channel: "text",
        action: "text",
        revision: "text",
        proposal: "text",
        state: "text",
        approval: "text?",
        lease_until: "bigint?",
        outcome: "text?",
        forget_at: "bigint?",
      },
      ["company", "id"],
      ["company", "forget_at"],
      ["company", "lease_until"],
    ),
  ];
}

function agentTables(schema: SchemaModule): Compilable[] {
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
    ...table(
      schema,
      "papaver_agent_approvals",
      { ...leased, tool: "text", state: "text", created_at: "bigint", forget_at: "bigint?" },
      ["agent", "id"],
      ["agent", "user_id"],
      ["agent", "forget_at"],
    ),
  ];
}

export const LAYOUT: Layout = {
  ledger: "papaver_migrations",
  migrations: [(schema) => [...companyTables(schema), ...agentTables(schema)]],
};
