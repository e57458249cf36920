import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import pg from "pg";
import { misconfigured } from "../protocol/errors.ts";
import { createPool, type OwnPool } from "./postgres-pool.ts";
import type { Storage } from "./storage.ts";

/* A database as the command line names it: a SQLite file, or PostgreSQL by its URL. */

const POSTGRES_URL = /^postgres(ql)?:\/\//i;
const ANY_URL = /^([a-z][a-z0-9+.-]+):\/\//i;

/** Gives nothing if the location is a file. */
export function openPool(location: string): OwnPool | undefined {
  if (POSTGRES_URL.test(location)) return createPool(pg, location);
  const scheme = ANY_URL.exec(location)?.[1];
  if (scheme) throw misconfigured(`The database must be a file or a postgres:// URL, not a ${scheme}:// URL.`);
  return undefined;
}

export function openStorage(location: string): { storage: Storage; close(): Promise<void> } {
  const pool = openPool(location);
  const storage = pool ? postgres(pool) : sqlite(location);
  return { storage, close: () => storage.close().then(() => pool?.end()) };
}

/** The location without a URL's credentials, to show to people. */
export function describeDatabase(location: string): string {
  if (!POSTGRES_URL.test(location)) return location;
  const url = URL.parse(location);
  return url ? `${url.protocol}//${url.host}${url.pathname}` : "PostgreSQL";
}
