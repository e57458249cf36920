import { misconfigured } from "../protocol/errors.ts";
import { createStorage } from "./database.ts";
import { sqliteDriver } from "./sqlite-driver.ts";
import type { Storage } from "./storage.ts";

/** Storage in a SQLite file, which is made if it is missing, or in `":memory:"`. Processes may share the file. */
export function sqlite(path: string): Storage {
  if (typeof path !== "string" || path === "") throw misconfigured('sqlite() takes a file path, or ":memory:".');
  return createStorage(sqliteDriver(path));
}
