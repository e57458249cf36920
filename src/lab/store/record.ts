import type { Recovery } from "papaver/company";

const MAX_ENTRIES = 200;
const MAX_CHARACTERS = 128 * 1024;

/** What became of a copy's latest operations. It is written in the same step as their effect. */
export interface OperationRecord {
  entries: { id: string; fate: Recovery<unknown> }[];
  /** Once an entry was dropped, that an operation is missing no longer shows that it never ran. */
  hasGaps: boolean;
}

export const EMPTY_RECORD: OperationRecord = { entries: [], hasGaps: false };

export function fateOf<Result>(record: OperationRecord, id: string): Recovery<Result> | undefined {
  return record.entries.find((entry) => entry.id === id)?.fate as Recovery<Result> | undefined;
}

export function note<Fate extends Recovery<unknown>>(record: OperationRecord, id: string, fate: Fate): Fate {
  const { entries } = record;
  entries.push({ id, fate });
  while (entries.length > MAX_ENTRIES || (entries.length > 1 && JSON.stringify(entries).length > MAX_CHARACTERS)) {
    entries.shift();
    record.hasGaps = true;
  }
  return fate;
}
