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
  close(): Promise<void>;
}
