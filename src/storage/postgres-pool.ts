import { MINUTE, SECOND } from "../protocol/time.ts";

interface Queryable {
  query(config: { text: string; values?: unknown[] }): Promise<{ rows: unknown[] }>;
}

export interface PooledClient extends Queryable {
  on(event: "error", listener: () => void): unknown;
  off(event: "error", listener: () => void): unknown;
  release(destroy?: boolean): void;
}

/** The part of a `pg` Pool that Papaver uses. */
export interface PostgresPool {
  connect(): Promise<PooledClient>;
}

export type OwnPool = PostgresPool & { end(): Promise<void> };

interface Pg {
  Pool: new (options: object) => OwnPool & { on(event: "error", listener: () => void): unknown };
}

/** A lost connection also fails the query in flight, but an unheard "error" event would end the process. */
export function ignore(): void {}

/** The pool behind a URL. `pg` is passed in, since the command bundles it and the library loads it on first use. */
export function createPool({ Pool }: Pg, connectionString: string): OwnPool {
  const pool = new Pool({
    connectionString,
    connectionTimeoutMillis: 5 * SECOND,
    // A new connection costs tens of milliseconds, and is wanted just when requests are already waiting.
    idleTimeoutMillis: MINUTE,
    keepAlive: true,
    allowExitOnIdle: true,
  });
  pool.on("error", ignore);
  return pool;
}

/** Lends `work` a connection. It fails after `timeout` milliseconds in all, whatever the pool's own settings are. */
export async function borrow<Result>(
  pool: PostgresPool,
  timeout: number,
  work: (client: PooledClient) => Promise<Result>,
): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const timeUp = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error(`no answer within ${timeout} ms`)), timeout);
  });
  let client: PooledClient | undefined;
  let connecting: Promise<PooledClient> | undefined;
  try {
    connecting = pool.connect();
    client = await Promise.race([connecting, timeUp]);
    client.on("error", ignore);
    const result = await Promise.race([work(client), timeUp]);
    client.off("error", ignore);
    client.release();
    return result;
  } catch (error) {
    // Closing the connection rolls back, and works where "rollback" would hang. One that comes late is not used.
    if (client) client.release(true);
    else connecting?.then((late) => late.release(), ignore);
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
