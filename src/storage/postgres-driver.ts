import type { Driver, Statement } from "./driver.ts";

interface Queryable {
  query(config: { text: string; values?: unknown[] }): Promise<{ rows: unknown[] }>;
}

interface PooledClient extends Queryable {
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
  release(destroy?: boolean): void;
}

/** The part of a `pg` Pool that Papaver uses. */
export interface PostgresPool extends Queryable {
  connect(): Promise<PooledClient>;
}

/** int8, int2 and int4. Every other column is text. */
const INTEGER_TYPES = new Set([20, 21, 23]);
/** Set for each query, so that neither the pool's own parsers nor ours affect the other. */
const types = { getTypeParser: (type: number) => (INTEGER_TYPES.has(type) ? Number : String) };

async function run(client: Queryable, { sql, parameters }: Statement): Promise<unknown[]> {
  const query = { text: sql, values: [...parameters], types };
  return (await client.query(query)).rows;
}

/** A lost connection also fails the query in flight, but an unheard "error" event would end the process. */
function ignore(): void {}

async function runTogether(pool: PostgresPool, statements: readonly Statement[]): Promise<unknown[][]> {
  const client = await pool.connect();
  client.on("error", ignore);
  let committed = false;
  try {
    // A statement that waited for the parent row's lock must see what the holder wrote.
    await client.query({ text: "begin isolation level read committed" });
    const rows: unknown[][] = [];
    for (const statement of statements) rows.push(await run(client, statement));
    await client.query({ text: "commit" });
    committed = true;
    client.off("error", ignore);
    return rows;
  } finally {
    // Closing the connection rolls back, and works where "rollback" would hang.
    client.release(!committed);
  }
}

/**
 * Whether the server undid the work because of a rival, so that it can run again: a serialization failure, where the
 * database's default isolation is stricter than ours, or a deadlock, as between a sweep and a count.
 */
function lostToRival(error: unknown): boolean {
  return ["40001", "40P01"].includes(Object(error).code);
}

export function postgresDriver(getPool: () => Promise<PostgresPool>, close: () => Promise<void>): Driver {
  async function batch(statements: readonly Statement[], attempts = 3): Promise<unknown[][]> {
    try {
      return await runTogether(await getPool(), statements);
    } catch (error) {
      if (attempts === 1 || !lostToRival(error)) throw error;
      return batch(statements, attempts - 1);
    }
  }
  async function query(statement: Statement): Promise<unknown[]> {
    try {
      return await run(await getPool(), statement);
    } catch (error) {
      if (!lostToRival(error)) throw error;
      return (await batch([statement])).flat();
    }
  }
  return { dialect: "postgres", query, batch, close };
}

/** A driver with a pool of its own. `pg` is an optional dependency, so it is loaded on first use. */
export function postgresUrlDriver(connectionString: string): Driver {
  let pool: Promise<PostgresPool & { end(): Promise<void> }> | undefined;
  const createPool = async (): NonNullable<typeof pool> => {
    const { default: pg } = await import("pg");
    const options = { connectionString, connectionTimeoutMillis: 5000, query_timeout: 30_000, allowExitOnIdle: true };
    return new pg.Pool(options).on("error", ignore);
  };
  let closing: Promise<void> | undefined;
  return postgresDriver(
    async () => {
      if (closing) throw new Error("the storage was closed");
      pool ??= createPool();
      return pool;
    },
    () => (closing ??= Promise.resolve(pool).then((opened) => opened?.end(), ignore)),
  );
}
