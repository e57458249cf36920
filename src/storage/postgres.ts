import { misconfigured } from "../protocol/errors.ts";
import { createStorage } from "./database.ts";
import { type PostgresPool, postgresDriver, postgresUrlDriver } from "./postgres-driver.ts";
import type { Storage } from "./storage.ts";

/** Options of {@link postgres}. */
export interface PostgresOptions {
  /** The schema that holds all of Papaver's tables, made if it is missing. Default: `"papaver"`. */
  schema?: string;
}

/**
 * Storage in PostgreSQL, for any number of replicas. Give a connection URL, which needs the package `pg`, or a `pg`
 * Pool that you already have. Your own pool is never closed or reconfigured.
 */
export function postgres(connection: string | PostgresPool, { schema = "papaver" }: PostgresOptions = {}): Storage {
  if (!/^[a-z_][a-z0-9_]{0,62}$/.test(schema)) {
    throw misconfigured(`schema must be up to 63 lower-case letters, digits or underscores, not "${schema}".`);
  }
  if (typeof connection === "string" && connection !== "") return createStorage(postgresUrlDriver(connection), schema);
  if (typeof connection !== "object" || typeof connection?.connect !== "function") {
    throw misconfigured("postgres() takes a connection URL or a pg Pool.");
  }
  const leaveOpen = async (): Promise<void> => {};
  return createStorage(
    postgresDriver(async () => connection, leaveOpen),
    schema,
  );
}
