import type { Layout } from "../../storage/migrate.ts";

/** All stores share these tables, and every key starts with the store's subdomain. */
export interface Tables {
  store_copies: { store: string; id: string; revision: string; state: string; record: string; used_at: number };
  store_codes: { store: string; copy: string; email: string; code: string; agent: string; sent_at: number };
  store_sessions: { store: string; id: string; copy: string; revision: string; steps: string; used_at: number };
}

export const LAYOUT: Layout = {
  ledger: "store_migrations",
  migrations: [
    (schema) => {
      const table = (name: string, texts: string[], time: string): ReturnType<typeof schema.createTable> =>
        ["store", ...texts]
          .reduce(
            (built, text) => built.addColumn(text, "text", (column) => column.notNull()),
            schema.createTable(name),
          )
          .addColumn(time, "bigint", (column) => column.notNull());
      const keyed = (name: string, texts: string[]): ReturnType<typeof schema.createTable> =>
        table(name, ["id", "revision", ...texts], "used_at").addPrimaryKeyConstraint(`${name}_key`, [
          "store",
          "id",
        ] as never[]);
      return [
        keyed("store_copies", ["state", "record"]),
        schema.createIndex("store_copies_by_use").on("store_copies").columns(["store", "used_at"]),
        table("store_codes", ["copy", "email", "code", "agent"], "sent_at"),
        schema.createIndex("store_codes_by_time").on("store_codes").column("sent_at"),
        keyed("store_sessions", ["copy", "steps"]),
        schema.createIndex("store_sessions_by_use").on("store_sessions").columns(["store", "used_at"]),
        schema.createIndex("store_sessions_by_copy").on("store_sessions").columns(["store", "copy"]),
      ];
    },
  ],
};
