import { misconfigured } from "../protocol/errors.ts";
import { after } from "../protocol/time.ts";
import { createStorage } from "./database.ts";
import { type PoolSource, poolAt, postgresDriver } from "./postgres-driver.ts";
import { PostgresNotices } from "./postgres-notices.ts";
import type { PostgresPool } from "./postgres-pool.ts";
import type { Storage } from "./storage.ts";

export type { PostgresPool };

/** Options of {@link postgres}. */
export interface PostgresOptions {
  /** The schema that holds all of Papaver's tables, made if it is missing. Default: `"papaver"`. */
  schema?: string | undefined;
  /** After this long a statement or batch, with its wait for a connection, counts as an outage. Default: 10. */
  timeoutSeconds?: number | undefined;
}

/**
 * Storage in PostgreSQL, for any number of replicas. Give a connection URL, which needs the package `pg`, or a `pg`
 * Pool that you already have. Your own pool is never closed or reconfigured.
 */
export function postgres(connection: string | PostgresPool, options: PostgresOptions = {}): Storage {
  const { schema = "papaver", timeoutSeconds: timeout } = options;
  if (!/^[a-z_][a-z0-9_]{0,62}$/.test(schema)) {
    throw misconfigured(`schema must be up to 63 lower-case letters, digits or underscores, not "${schema}".`);
  }
  if (schema.startsWith("pg_")) throw misconfigured('schema must not begin with "pg_", which PostgreSQL reserves.');
  if (timeout !== undefined && !(typeof timeout === "number" && timeout > 0 && timeout <= 3600)) {
    throw misconfigured(`timeoutSeconds must be a number above 0 and up to 3600, not ${timeout}.`);
  }
  const source = sourceOf(connection);
  const driver = postgresDriver(source, timeout && after(0, timeout));
  const notices = new PostgresNotices(driver, source.open, schema);
  const close = (): Promise<void> => {
    notices.close();
    return driver.close();
  };
  return createStorage({ ...driver, notices, close }, schema);
}

function sourceOf(connection: string | PostgresPool): PoolSource {
  if (typeof connection === "string" && connection !== "") return poolAt(connection);
  if (typeof connection !== "object" || typeof connection?.connect !== "function") {
    throw misconfigured("postgres() takes a connection URL or a pg Pool.");
  }
  // A Client has a `connect` too, but is one connection, on which batches would run into each other.
  if ("connectionParameters" in connection) throw misconfigured("postgres() takes a pg Pool, not a Client.");
  return { open: async () => connection, close: async () => {} };
}
