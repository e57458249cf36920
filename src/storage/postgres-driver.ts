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

export function postgresDriver(getPool: () => Promise<PostgresPool>, close: () => Promise<void>): Driver {
  return {
    dialect: "postgres",
    query: async (statement) => run(await getPool(), statement),
    async batch(statements) {
      const client = await (await getPool()).connect();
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
    },
    close,
  };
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
    () => (pool ??= createPool()),
    async () => (closing ??= pool?.then((opened) => opened.end(), ignore)),
  );
}
