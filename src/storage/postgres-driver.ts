import { SECOND } from "../protocol/time.ts";
import type { Driver, Statement } from "./driver.ts";
import { borrow, createPool, ignore, type OwnPool, type PooledClient, type PostgresPool } from "./postgres-pool.ts";

/** Where a driver gets its pool, and how it lets go of it. */
export interface PoolSource {
  open(): Promise<PostgresPool>;
  close(): Promise<void>;
}

/** int8, int2 and int4. Every other column is text. */
const INTEGER_TYPES = new Set([20, 21, 23]);
/** Set for each query, so that neither the pool's own parsers nor ours affect the other. */
const types = { getTypeParser: (type: number) => (INTEGER_TYPES.has(type) ? Number : String) };

async function run(client: PooledClient, { sql, parameters }: Statement): Promise<unknown[]> {
  const query = { text: sql, values: [...parameters], types };
  return (await client.query(query)).rows;
}

async function runTogether(
  client: PooledClient,
  statements: readonly Statement[],
  timeout: number,
): Promise<unknown[][]> {
  // A statement that waited for the parent row's lock must see what the holder wrote. And a replica that is cut off
  // midway must not keep its locks until the server's TCP gives up on it.
  await client.query({
    text: `begin isolation level read committed; set local idle_in_transaction_session_timeout = ${timeout}`,
  });
  const rows: unknown[][] = [];
  for (const statement of statements) rows.push(await run(client, statement));
  await client.query({ text: "commit" });
  return rows;
}

/**
 * Whether the server undid the work because of a rival, so that it can run again: a serialization failure, where the
 * database's default isolation is stricter than ours, or a deadlock, as between a sweep and a count. After any other
 * failure the work may have been committed, so it is never repeated.
 */
function lostToRival(error: unknown): boolean {
  return ["40001", "40P01"].includes(Object(error).code);
}

/** `timeout` is in whole milliseconds. */
export function postgresDriver({ open, close }: PoolSource, timeout: number = 10 * SECOND): Driver {
  async function batch(statements: readonly Statement[], attempts = 3): Promise<unknown[][]> {
    try {
      return await borrow(await open(), timeout, (client) => runTogether(client, statements, timeout));
    } catch (error) {
      if (attempts === 1 || !lostToRival(error)) throw error;
      return batch(statements, attempts - 1);
    }
  }
  async function query(statement: Statement): Promise<unknown[]> {
    try {
      return await borrow(await open(), timeout, (client) => run(client, statement));
    } catch (error) {
      if (!lostToRival(error)) throw error;
      return (await batch([statement])).flat();
    }
  }
  return { dialect: "postgres", query, batch, gather: (send) => setImmediate(send), close };
}

/** A pool of our own. `pg` is an optional dependency, so it is loaded on first use. */
export function poolAt(url: string): PoolSource {
  let pool: Promise<OwnPool> | undefined;
  let closing: Promise<void> | undefined;
  return {
    async open() {
      if (closing) throw new Error("the storage was closed");
      pool ??= import("pg").then(({ default: pg }) => createPool(pg, url));
      return pool;
    },
    close: () => (closing ??= Promise.resolve(pool).then((opened) => opened?.end(), ignore)),
  };
}
