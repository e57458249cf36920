import type { DatabaseSync } from "node:sqlite";
import { setImmediate } from "node:timers";

interface Write {
  run(): unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * Lets the writes of one turn of the event loop share a transaction, since its sync costs more than they do. Nothing
 * awaits inside one, so no lock is held for long and no read can see what may yet be rolled back.
 */
export class GroupCommits {
  readonly #database: DatabaseSync;
  readonly #waiting: Write[] = [];
  readonly #senders: (() => void)[] = [];
  #isScheduled = false;

  constructor(database: DatabaseSync) {
    this.#database = database;
  }

  /** Resolves once all that `run` wrote is on disk. It may be rolled back and run again. */
  add<Result>(run: () => Result): Promise<Result> {
    this.#schedule();
    return new Promise((resolve, reject) => this.#waiting.push({ run, resolve, reject }));
  }

  /** Calls `send` at the last moment at which its writes can join the next commit. */
  beforeNext(send: () => void): void {
    this.#schedule();
    this.#senders.push(send);
  }

  flush(): void {
    for (const send of this.#senders.splice(0)) send();
    this.#isScheduled = false;
    if (this.#waiting.length > 0) this.#commit(this.#waiting.splice(0));
  }

  #schedule(): void {
    if (!this.#isScheduled) setImmediate(() => this.flush());
    this.#isScheduled = true;
  }

  #commit(writes: Write[]): void {
    let running: Write | undefined;
    try {
      const results = this.#transact(() => {
        const all = writes.map((write) => {
          running = write;
          return write.run();
        });
        running = undefined;
        return all;
      });
      for (const [index, { resolve }] of writes.entries()) resolve(results[index]);
    } catch (error) {
      // Failures are rare, so starting again without the one that failed is cheaper than a savepoint for each.
      for (const { reject } of running ? [running] : writes) reject(error);
      if (running) for (const write of writes) if (write !== running) this.#commit([write]);
    }
  }

  #transact<Result>(work: () => Result): Result {
    this.#database.exec("begin immediate");
    try {
      const result = work();
      this.#database.exec("commit");
      return result;
    } finally {
      if (this.#database.isTransaction) this.#database.exec("rollback");
    }
  }
}
