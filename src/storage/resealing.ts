import type { Keyring } from "../protocol/keyring.ts";
import type { Tracer } from "../protocol/trace.ts";
import type { SealedRow, SealedStore, SealedTable } from "./sealed.ts";

/**
 * In one round of upkeep, so that replicas which disagree on the first secret cannot go on for ever. Each value is a
 * query, and D1 allows a round only 1,000.
 */
const BATCH_SIZE = 500;

/** For each table, the context that a row's value was sealed in. */
export type Seals = { [Table in SealedTable]?: (row: SealedRow<Table>) => string };

interface Parts {
  store: { sealed: SealedStore };
  keyring: Keyring;
  trace: Tracer;
}

/** Moves stored values to the first secret, and reports when none needs another. Gives whether to come back. */
export async function reseal(parts: Parts, seals: Seals): Promise<boolean> {
  const endings = await parts.keyring.olderEndings();
  if (endings.length === 0) return false;
  let found = 0;
  for (const table of Object.keys(seals) as SealedTable[]) {
    if (found < BATCH_SIZE) found += await resealTable(parts, table, seals, endings, BATCH_SIZE - found);
  }
  const message = found > 0 ? "Moving stored values to the first secret" : "Nothing stored needs an older secret";
  parts.trace.ok("secret", message, { found });
  return found > 0;
}

async function resealTable<Table extends SealedTable>(
  { store, keyring, trace }: Parts,
  table: Table,
  seals: Seals,
  endings: string[],
  limit: number,
): Promise<number> {
  const contextOf = seals[table] as (row: SealedRow<Table>) => string;
  const rows = await store.sealed.listSealed(table, endings, limit);
  for (const row of rows) {
    const context = contextOf(row);
    // One damaged value must not hold up the others.
    const value = await keyring.open(context, row.sealed).catch((error: unknown) => trace.fault(error));
    if (value !== undefined) await store.sealed.replaceSealed(table, row, await keyring.seal(context, value));
  }
  return rows.length;
}
