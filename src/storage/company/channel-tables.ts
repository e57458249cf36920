import type { Compilable, SchemaModule } from "kysely";
import { table } from "../table.ts";

export interface ChannelTables {
  papaver_conversations: {
    company: string;
    id: string;
    /** Its owner, as in `family`, for erasure to find it by. */
    client_id: string;
    user_id: string;
    account: string | null;
    /** JSON. A Direct Conversation is kept in its parent's row, so that one update changes both. */
    family: string;
    /** Changes with every write. */
    version: string;
    /** When a worker is next due to be started, if requests are waiting. */
    due_at: number | null;
    /** Since when somebody in it has been waiting for a person. */
    waiting_since: number | null;
    expires_at: number;
  };
  papaver_events: {
    company: string;
    conversation_id: string;
    seq: number;
    type: string;
    body: string;
    created_at: number;
  };
  /** Accepted requests: the queue, and the memory that makes retries safe (8.3). */
  papaver_requests: {
    company: string;
    /** A hash of the client, the User ID and the request's ID. */
    key: string;
    family_id: string;
    conversation_id: string;
    /** A hash of its path and body. */
    digest: string;
    nonce: string;
    /** JSON, and null once it has been acted on. */
    task: string | null;
    /** JSON, in versions that answer a retry as they did the first time. */
    response: string | null;
  };
  /** Join codes, and then the cookies of joined browsers (6). */
  papaver_browsers: {
    company: string;
    hash: string;
    state: "issued" | "authorized" | "joined";
    content: string | null;
    expires_at: number;
  };
}

export function channelTables(schema: SchemaModule): Compilable[] {
  const expiry = ["company", "expires_at"];
  const expiring = { company: "text", expires_at: "bigint" } as const;
  const owned = { client_id: "text", user_id: "text", account: "text?" } as const;
  const logged = { company: "text", conversation_id: "text" } as const;
  return [
    ...table(
      schema,
      "papaver_conversations",
      {
        ...expiring,
        ...owned,
        id: "text",
        family: "text",
        version: "text",
        due_at: "bigint?",
        waiting_since: "bigint?",
      },
      ["company", "id"],
      ["company", "due_at"],
      ["company", "waiting_since"],
      expiry,
    ),
    ...table(
      schema,
      "papaver_events",
      { ...logged, seq: "bigint", type: "text", body: "text", created_at: "bigint" },
      ["company", "conversation_id", "seq"],
      ["company", "created_at"],
    ),
    ...table(
      schema,
      "papaver_requests",
      { ...logged, key: "text", family_id: "text", digest: "text", nonce: "text", task: "text?", response: "text?" },
      ["company", "key"],
      ["company", "family_id"],
    ),
    ...table(
      schema,
      "papaver_browsers",
      { ...expiring, hash: "text", state: "text", content: "text?" },
      ["company", "hash"],
      expiry,
    ),
  ];
}
