import type { Compilable, SchemaModule } from "kysely";
import { table } from "../table.ts";

export interface CompanyTables {
  papaver_replays: { company: string; key: string; expires_at: number };
  papaver_counters: { company: string; key: string; count: number; expires_at: number };
  papaver_sessions: {
    company: string;
    client_id: string;
    user_id: string;
    sid: string;
    id: string;
    agent_id: string | null;
    account: string | null;
    /** For a Session that has Session Tokens: its latest sign-in. It is signed in while that is live. */
    grant_id: string | null;
    expires_at: number;
  };
  papaver_session_tokens: {
    company: string;
    hash: string;
    session_id: string;
    /** Null for a token that was issued signed out. */
    grant_id: string | null;
    scope: string;
    resource: string | null;
    jkt: string | null;
    expires_at: number;
  };
  /** Whatever leads to a grant: an authorization code, a pushed request, a device code or a Mediated Sign-In. */
  papaver_codes: {
    company: string;
    hash: string;
    state: "pending" | "approved" | "denied";
    client_id: string;
    /** Set once a customer has approved. */
    account: string | null;
    /** What was asked for while it is pending, and then what was allowed. */
    consent: string;
    /** A hash of the code that the User types in Device Sign-In. */
    user_code: string | null;
    attempts: number;
    polled_at: number;
    grant_id: string | null;
    expires_at: number;
  };
  papaver_grants: {
    company: string;
    id: string;
    client_id: string;
    client_name: string;
    account: string;
    user_id: string | null;
    scope: string;
    /** The only resources that it covers, or null for all (4.5). */
    resources: string | null;
    /** The thumbprint of the DPoP key that its refresh tokens are bound to. */
    jkt: string | null;
    /** That of the newest refresh token. */
    generation: number;
    rotated_at: number;
    /** How often a refresh was asked for in the rate limit's window, and when that ends. */
    refreshes: number;
    refreshes_until: number;
    nonce: string;
    created_at: number;
    revoked_at: number | null;
    expires_at: number;
  };
  papaver_refresh_tokens: { company: string; hash: string; grant_id: string; generation: number; expires_at: number };
  papaver_access_tokens: {
    company: string;
    hash: string;
    grant_id: string;
    scope: string;
    resource: string | null;
    jkt: string | null;
    expires_at: number;
  };
  /** A customer's own tokens from the Company's OpenID Connect provider. */
  papaver_provider_tokens: {
    company: string;
    account: string;
    version: string;
    sealed: string;
    /** Until when one process may be refreshing them. */
    lease_until: number;
    /** Until when they are kept without a live grant. */
    keep_until: number;
  };
  papaver_operations: {
    company: string;
    id: string;
    client_id: string;
    user_id: string;
    session_id: string | null;
    account: string | null;
    channel: string;
    action: string;
    revision: string;
    proposal: string;
    expires_at: number;
    state: "proposed" | "running" | "unknown" | "settled";
    approval: string | null;
    /** When a website operation's approval was recorded, for the browser's request to use. */
    recorded_at: number | null;
    /** For an operation that is confirmed on the Company's page: who asked, and a hash by which their retry finds it. */
    requester: string | null;
    request_key: string | null;
    /** When its `run` last began. */
    claimed_at: number | null;
    /** Until when `run` may still answer. For an unknown row: when `recover` is next due. */
    lease_until: number | null;
    outcome: string | null;
    /** Null while the row is running or unknown, so that it is never swept. */
    forget_at: number | null;
  };
}

export function companyTables(schema: SchemaModule): Compilable[] {
  const expiry = ["company", "expires_at"];
  const expiring = { company: "text", expires_at: "bigint" } as const;
  const token = { ...expiring, hash: "text", grant_id: "text" } as const;
  return [
    ...table(schema, "papaver_replays", { ...expiring, key: "text" }, ["company", "key"], expiry),
    ...table(schema, "papaver_counters", { ...expiring, key: "text", count: "bigint" }, ["company", "key"], expiry),
    ...table(
      schema,
      "papaver_sessions",
      {
        ...expiring,
        client_id: "text",
        user_id: "text",
        sid: "text",
        id: "text",
        agent_id: "text?",
        account: "text?",
        grant_id: "text?",
      },
      ["company", "client_id", "user_id", "sid"],
      expiry,
    ),
    // Unless SQLite knows that an ID names one row, it looks for a live Session among all that have not expired.
    unique(schema, "papaver_sessions", "id"),
    ...table(
      schema,
      "papaver_session_tokens",
      { ...token, session_id: "text", grant_id: "text?", scope: "text", resource: "text?", jkt: "text?" },
      ["company", "hash"],
      expiry,
    ),
    ...table(
      schema,
      "papaver_codes",
      {
        ...token,
        state: "text",
        client_id: "text",
        account: "text?",
        consent: "text",
        user_code: "text?",
        attempts: "bigint",
        polled_at: "bigint",
        grant_id: "text?",
      },
      ["company", "hash"],
      ["company", "account"],
      expiry,
    ),
    unique(schema, "papaver_codes", "user_code"),
    ...table(
      schema,
      "papaver_grants",
      {
        ...expiring,
        id: "text",
        client_id: "text",
        client_name: "text",
        account: "text",
        user_id: "text?",
        scope: "text",
        resources: "text?",
        jkt: "text?",
        generation: "bigint",
        rotated_at: "bigint",
        refreshes: "bigint",
        refreshes_until: "bigint",
        nonce: "text",
        created_at: "bigint",
        revoked_at: "bigint?",
      },
      ["company", "id"],
      // Of two indexes that look equally good, SQLite takes the later, and an account has fewer grants than a client.
      ["company", "client_id", "expires_at"],
      ["company", "account", "expires_at"],
      expiry,
    ),
    ...table(schema, "papaver_refresh_tokens", { ...token, generation: "bigint" }, ["company", "hash"], expiry),
    ...table(
      schema,
      "papaver_access_tokens",
      { ...token, scope: "text", resource: "text?", jkt: "text?" },
      ["company", "hash"],
      expiry,
    ),
    ...table(
      schema,
      "papaver_provider_tokens",
      {
        company: "text",
        account: "text",
        version: "text",
        sealed: "text",
        lease_until: "bigint",
        keep_until: "bigint",
      },
      ["company", "account"],
    ),
    ...table(
      schema,
      "papaver_operations",
      {
        ...expiring,
        id: "text",
        client_id: "text",
        user_id: "text",
        session_id: "text?",
        account: "text?",
        channel: "text",
        action: "text",
        revision: "text",
        proposal: "text",
        state: "text",
        approval: "text?",
        recorded_at: "bigint?",
        requester: "text?",
        request_key: "text?",
        claimed_at: "bigint?",
        lease_until: "bigint?",
        outcome: "text?",
        forget_at: "bigint?",
      },
      ["company", "id"],
      ["company", "client_id", "user_id"],
      ["company", "forget_at"],
      ["company", "lease_until"],
    ),
    unique(schema, "papaver_operations", "request_key"),
  ];
}

function unique(schema: SchemaModule, name: keyof CompanyTables, column: string): Compilable {
  return schema.createIndex(`${name}_by_${column}`).unique().on(name).columns(["company", column]);
}
