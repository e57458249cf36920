import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import pg from "pg";
import { misconfigured } from "../protocol/errors.ts";
import type { Driver } from "../storage/driver.ts";
import { type Layout, openTables } from "../storage/migrate.ts";
import { postgresDriver } from "../storage/postgres-driver.ts";
import { sqliteDriver } from "../storage/sqlite-driver.ts";
import type { LabDatabase } from "./site.ts";

const POSTGRES_URL = /^postgres(ql)?:\/\//i;
const ANY_URL = /^([a-z][a-z0-9+.-]+):\/\//i;

/** Opens a SQLite file, or PostgreSQL by its URL. */
export function openDatabase(location: string): LabDatabase {
  if (POSTGRES_URL.test(location)) {
    const pool = new pg.Pool({ connectionString: location, connectionTimeoutMillis: 5000, query_timeout: 30_000 });
    // The pool drops an idle connection that fails. Unheard, the event would end the process.
    pool.on("error", () => {});
    const driver = postgresDriver(
      async () => pool,
      () => pool.end(),
    );
    return labDatabase(postgres(pool), driver, "papaver_lab");
  }
  const scheme = ANY_URL.exec(location)?.[1];
  if (scheme) throw misconfigured(`The database must be a file or a postgres:// URL, not a ${scheme}:// URL.`);
  return labDatabase(sqlite(location), sqliteDriver(location));
}

/** The location without a URL's credentials, to show to people. */
export function describeDatabase(location: string): string {
  if (!POSTGRES_URL.test(location)) return location;
  const url = URL.parse(location);
  return url ? `${url.protocol}//${url.host}${url.pathname}` : "PostgreSQL";
}

function labDatabase(storage: LabDatabase["storage"], driver: Driver, schema?: string): LabDatabase {
  return {
    storage,
    async open<Tables>(layout: Layout) {
      const tables = openTables<Tables>(driver, layout, schema);
      await tables.ready();
      return tables;
    },
    async close() {
      await storage.close();
      await driver.close();
    },
  };
}
