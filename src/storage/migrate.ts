import { type Compilable, type SchemaModule, sql } from "kysely";
import { PapaverError } from "../protocol/errors.ts";
import type { Driver } from "./driver.ts";
import { Sql } from "./sql.ts";

type Migration = (schema: SchemaModule) => Compilable[];

/** A set of tables with its own history. */
export interface Layout {
  /** The table that records which migrations have run. */
  ledger: string;
  /** Migration n is at index n - 1. They only go forward. */
  migrations: readonly Migration[];
}

/** Any number will do, as long as every replica takes the same one. */
const POSTGRES_LOCK = 7_061_706_176;

/** Tables that are brought up to date before their first use. Any number of processes may do so at once. */
export function openTables<Tables>(driver: Driver, layout: Layout, schema?: string): Sql<Tables> {
  return new Sql(driver, { schema, prepare: () => migrate(driver, layout, schema) });
}

async function migrate(driver: Driver, { ledger, migrations }: Layout, schema: string | undefined): Promise<void> {
  const db = new Sql<Record<string, { number: number }>>(driver, { schema });
  const applied = async (): Promise<number> => {
    return (await db.first(db.build.selectFrom(ledger).select("number").orderBy("number", "desc")))?.number ?? 0;
  };

  // Reading first lets a role without the right to create tables use a database that is up to date.
  const version = await applied().catch(async () => {
    await createLedger(db, driver, ledger, schema);
    return applied();
  });
  if (version > migrations.length) {
    throw new PapaverError(
      "storage_too_new",
      `The database has schema ${version}, and this Papaver knows only up to ${migrations.length}. Upgrade Papaver.`,
    );
  }
  for (const [index, migration] of migrations.entries()) {
    const number = index + 1;
    if (number <= version) continue;
    try {
      await db.batch([db.build.insertInto(ledger).values({ number }), ...migration(db.build.schema)]);
    } catch (error) {
      // The insert fails for all but one of the replicas that start together.
      if ((await applied()) < number) throw error;
    }
  }
}

async function createLedger<Tables>(db: Sql<Tables>, driver: Driver, ledger: string, schema?: string): Promise<void> {
  const steps: Compilable[] = [];
  if (driver.dialect === "postgres") {
    // PostgreSQL's "if not exists" fails when two connections run it at the same moment.
    steps.push({ compile: () => sql`select pg_advisory_xact_lock(${sql.lit(POSTGRES_LOCK)})`.compile(db.build) });
    // "create schema if not exists" needs the right to create one even where it does exist.
    const exists = sql`select 1 from pg_namespace where nspname = ${schema}`;
    if (schema && !(await db.first({ compile: () => exists.compile(db.build) }))) {
      steps.push(db.build.schema.createSchema(schema).ifNotExists());
    }
  }
  const table = db.build.schema.createTable(ledger).ifNotExists();
  await db.batch([...steps, table.addColumn("number", "integer", (column) => column.primaryKey())]);
}
