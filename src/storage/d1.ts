import { misconfigured } from "../protocol/errors.ts";
import { createStorage } from "./database.ts";
import type { Statement } from "./driver.ts";
import type { Storage } from "./storage.ts";

interface D1Statement {
  bind(...values: unknown[]): D1Statement;
  all(): Promise<{ results: unknown[] }>;
}

/** The part of a Cloudflare D1 binding that Papaver uses. */
export interface D1Binding {
  prepare(sql: string): D1Statement;
  batch(statements: D1Statement[]): Promise<{ results: unknown[] }[]>;
}

/** Storage in a Cloudflare D1 database, such as `d1(env.DB)`. */
export function d1(binding: D1Binding): Storage {
  if (typeof binding?.prepare !== "function") throw misconfigured("d1() takes a D1 binding, such as env.DB.");
  // A session may read from a replica that has not yet seen a revocation. The binding itself always asks the primary.
  if (typeof Object(binding).getBookmark === "function")
    throw misconfigured("d1() takes the binding itself, such as env.DB. A withSession() may read stale rows.");
  const bind = ({ sql, parameters }: Statement): D1Statement => binding.prepare(sql).bind(...parameters);
  return createStorage({
    dialect: "sqlite",
    maxRowBytes: 2_000_000,
    query: async (statement) => (await bind(statement).all()).results,
    batch: async (statements) => (await binding.batch(statements.map(bind))).map(({ results }) => results),
    close: async () => {},
  });
}
