/*
 * Times are milliseconds since the Unix epoch. JSON is text, since PostgreSQL's jsonb refuses \u0000. `company` is a
 * Company's identifier and `agent` an Agent's `client_id`, so one database holds any number of both.
 */

export interface Tables {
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
    expires_at: number;
  };
  papaver_codes: { company: string; hash: string; consent: string; grant_id: string | null; expires_at: number };
  papaver_grants: {
    company: string;
    id: string;
    client_id: string;
    client_name: string;
    account: string;
    scope: string;
    /** That of the newest refresh token. */
    generation: number;
    nonce: string;
    created_at: number;
    revoked_at: number | null;
    expires_at: number;
  };
  papaver_refresh_tokens: { company: string; hash: string; grant_id: string; generation: number; expires_at: number };
  papaver_access_tokens: { company: string; hash: string; grant_id: string; scope: string; expires_at: number };
  papaver_operations: {
    company: string;
    id: string;
    client_id: string;
    user_id: string;
    account: string | null;
    channel: string;
    action: string;
    revision: string;
    proposal: string;
    expires_at: number;
    state: "proposed" | "running" | "unknown" | "settled";
    approval: string | null;
    /** Until when `run` may still answer. For an unknown row: when `recover` is next due. */
    lease_until: number | null;
    outcome: string | null;
    /** Null while the row is running or unknown, so that it is never swept. */
    forget_at: number | null;
  };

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
