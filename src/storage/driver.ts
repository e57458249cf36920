import type { RawBuilder } from "kysely";

export interface Statement {
  sql: string;
  parameters: readonly unknown[];
}

/**
 * All that storage asks of a database. There are no interactive transactions, because D1 has none. Both methods
 * resolve only once their writes are durable, and give integers as numbers.
 */
export interface Driver {
  dialect: "sqlite" | "postgres";
  query(statement: Statement): Promise<unknown[]>;
  /** Runs the statements in order, all or none, and gives the rows of each. */
  batch(statements: readonly Statement[]): Promise<unknown[][]>;
  /** Calls `send` once other requests have had time to join its statement. Absent where they may not share one. */
  gather?: (send: () => void) => void;
  notices?: Notices;
  /** Absent where it is more than any limit of ours lets through. */
  maxRowBytes?: number;
  close(): Promise<void>;
}

export interface Listener {
  hear(text: string): void;
  /** Notices are arriving from now on, and any before may have been missed. */
  catchUp(): void;
}

/** Short texts that reach every replica at once. They are hints: none is stored, and any may be lost. */
export interface Notices {
  /** Whether they are arriving. If not, poll. */
  readonly isLive: boolean;
  /** Gives the way to stop. */
  listen(topic: string, listener: Listener): () => void;
  /** An expression that sends a notice when its statement commits. Topic and text must stay under 7,900 bytes. */
  send(topic: string, text: string): RawBuilder<unknown>;
}
