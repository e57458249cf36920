/** Where a Company or an Agent keeps its state. Make one with `sqlite()`, `postgres()` or `d1()`. */
export interface Storage {
  readonly [Symbol.toStringTag]: "PapaverStorage";
  /** Closes the connections that this storage opened. */
  close(): Promise<void>;
}
