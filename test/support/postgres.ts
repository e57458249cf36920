import { postgresProgram } from "../../scripts/postgres.ts";
import { describeWith } from "./programs.ts";

export { freePort, type Postgres, queryOnce, startPostgres } from "../../scripts/postgres.ts";

/** A suite that calls `startPostgres`. */
export function describeWithPostgres(name: string, suite: () => void) {
  describeWith("PostgreSQL", postgresProgram, name, suite);
}
