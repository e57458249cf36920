import type { Database } from "../../../src/storage/database.ts";
import type { Store } from "../../../src/storage/store.ts";
import type { Tables } from "../../../src/storage/tables.ts";

/** Two handles on one database, as two replicas would have. */
export type Replicas = () => readonly [Database, Database];

/** Past 32 bits, like every real time. */
export const NOW = 1_800_000_000_000;

/** Text that some database would refuse or alter if it were stored as it is. */
export const AWKWARD = "nul \0, astral 🍜, lone \ud800, quotes '\"\\, $1 ?";

/** Text that does not compress, since PostgreSQL limits the size of an index entry after compression. */
export function noise(length: number, first = 0x61, range = 26) {
  return String.fromCodePoint(...crypto.getRandomValues(new Uint32Array(length)).map((n) => first + (n % range)));
}

/** Stores of a new owner, so that the tests of one database cannot meet. */
export function subjectOf<Kind extends Store>(replicas: Replicas, Kind: new (db: Database, owner: string) => Kind) {
  const owner = `https://${noise(250)}.example`;
  const [one, two] = replicas();
  const [store, replica] = [new Kind(one, owner), new Kind(two, owner)];
  return {
    store,
    replica,
    /** Another owner's store in the same database. */
    stranger: new Kind(one, `${owner}:8443`),
    /** Twenty calls at once, half through each replica. */
    race: <Result>(call: (store: Kind, index: number) => Promise<Result>) =>
      Promise.all(Array.from({ length: 20 }, (_, index) => call(index % 2 ? replica : store, index))),
    /** How many rows the owner has in a table. */
    async rows(table: keyof Tables) {
      const column = table.startsWith("papaver_agent_") ? "agent" : "company";
      return (await one.all(one.build.selectFrom(table).selectAll().where(column, "=", owner))).length;
    },
  };
}

/** The indexes of the callers that got something. */
export function winners(results: unknown[]) {
  return results.flatMap((result, index) => (result ? [index] : []));
}
