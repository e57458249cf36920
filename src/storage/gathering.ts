import type { Database } from "./database.ts";

interface Group<Item, Result> {
  items: Item[];
  results: Promise<Result[]>;
}

/** Lets requests that arrive together share one statement, where the driver allows that. */
export class Gathering<Item, Result> {
  readonly #db: Database;
  readonly #send: (items: Item[]) => Promise<Result[]>;
  readonly #open = new Map<string, Group<Item, Result>>();

  /** `send` gives a result for each item, in their order. */
  constructor(db: Database, send: (items: Item[]) => Promise<Result[]>) {
    this.#db = db;
    this.#send = send;
  }

  /** Only items of one `kind` go together. */
  async add(item: Item, kind = ""): Promise<Result> {
    const { gather } = this.#db;
    if (!gather) return (await this.#send([item]))[0] as Result;
    const { items, results } = this.#open.get(kind) ?? this.#begin(kind, gather);
    const index = items.push(item) - 1;
    return (await results)[index] as Result;
  }

  #begin(kind: string, gather: (send: () => void) => void): Group<Item, Result> {
    const items: Item[] = [];
    const results = new Promise<Result[]>((resolve) =>
      gather(() => {
        this.#open.delete(kind);
        resolve(this.#send(items));
      }),
    );
    const group = { items, results };
    this.#open.set(kind, group);
    return group;
  }
}
