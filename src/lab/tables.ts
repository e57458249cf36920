import type { Layout } from "../storage/migrate.ts";
import { table } from "../storage/table.ts";

/** The lab's own tables, beside the library's. `store` is a store's subdomain. */
export interface Tables {
  /** Each visitor's copy of a store's data. */
  lab_copies: { store: string; id: string; revision: string; state: string; record: string; used_at: number };
  /** The made-up emails of Mediated Sign-In. */
  lab_codes: { store: string; id: string; copy: string; email: string; code: string; agent: string; sent_at: number };
  /** What a store shows a visitor of their Agents' Sessions. */
  lab_sessions: { store: string; id: string; copy: string; revision: string; steps: string; used_at: number };
  /** The playground's chats. */
  lab_visits: { visitor: string; visit: string; used_at: number };
  /** The identities that the lab hosts for Agents. */
  lab_identities: { id: string; identity: string; used_at: number };
}

export const LAYOUT: Layout = {
  ledger: "lab_migrations",
  migrations: [
    (schema) => [
      ...table(
        schema,
        "lab_copies",
        { store: "text", id: "text", revision: "text", state: "text", record: "text", used_at: "bigint" },
        ["store", "id"],
        ["store", "used_at"],
      ),
      ...table(
        schema,
        "lab_codes",
        { store: "text", id: "text", copy: "text", email: "text", code: "text", agent: "text", sent_at: "bigint" },
        ["store", "id"],
        ["sent_at"],
      ),
      ...table(
        schema,
        "lab_sessions",
        { store: "text", id: "text", copy: "text", revision: "text", steps: "text", used_at: "bigint" },
        ["store", "id"],
        ["store", "used_at"],
        ["store", "copy"],
      ),
      ...table(schema, "lab_visits", { visitor: "text", visit: "text", used_at: "bigint" }, ["visitor"], ["used_at"]),
      ...table(schema, "lab_identities", { id: "text", identity: "text", used_at: "bigint" }, ["id"]),
    ],
  ],
};
