import { postgres } from "papaver/postgres";
import { sqlite } from "papaver/sqlite";
import type { Driver } from "../storage/driver.ts";
import { openPool } from "../storage/location.ts";
import { openTables } from "../storage/migrate.ts";
import { postgresDriver } from "../storage/postgres-driver.ts";
import { sqliteDriver } from "../storage/sqlite-driver.ts";
import type { LabDatabase } from "./site.ts";
import { LAYOUT, type Tables } from "./tables.ts";

/** Opens a SQLite file, or PostgreSQL by its URL. */
export function openDatabase(location: string): LabDatabase {
  const pool = openPool(location);
  if (!pool) return labDatabase(sqlite(location), sqliteDriver(location));
  const driver = postgresDriver({ open: async () => pool, close: () => pool.end() });
  return labDatabase(postgres(pool), driver, "papaver_lab");
}

function labDatabase(storage: LabDatabase["storage"], driver: Driver, schema?: string): LabDatabase {
  const tables = openTables<Tables>(driver, LAYOUT, schema);
  return {
    storage,
    async open() {
      await tables.ready();
      return tables;
    },
    async close() {
      await storage.close();
      await driver.close();
    },
  };
}
