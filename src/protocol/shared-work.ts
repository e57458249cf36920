import { SECOND, within } from "./time.ts";

const PATIENCE = 15 * SECOND;

/**
 * Lets callers that need the same thing at the same time share one run. Workers drop the I/O of a request whose
 * client has gone, so a run may never settle: a caller that has waited too long for another's starts a new one.
 */
export class SharedWork<Result> {
  readonly #running = new Map<string, Promise<Result>>();

  has(key: string): boolean {
    return this.#running.has(key);
  }

  async run(key: string, work: () => Promise<Result>): Promise<Result> {
    for (let shared = this.#running.get(key); shared; shared = this.#running.get(key)) {
      const done = await within(PATIENCE, Promise.all([shared]));
      if (done) return done[0];
      this.#forget(key, shared);
    }
    const own = work();
    this.#running.set(key, own);
    try {
      return await own;
    } finally {
      this.#forget(key, own);
    }
  }

  #forget(key: string, run: Promise<Result>): void {
    if (this.#running.get(key) === run) this.#running.delete(key);
  }
}
