/** A piece of a message that is still being written (8.6). */
export interface Delta {
  message_id: string;
  text: string;
}

/** Another replica's writes are not announced here, so a reader also looks this often. */
const POLL_INTERVAL = 500;
/** A reader that is this far behind gets no more pieces, only whole messages. */
const MAX_DELTAS = 5000;

/** One reader's wait for a conversation. Start it before reading, so that nothing can fall in between. */
export class Watch {
  readonly #deltas: Delta[] | undefined;
  #isBehind = false;
  #isStirred = false;
  #wake: (() => void) | undefined;

  constructor(wantsDeltas: boolean) {
    this.#deltas = wantsDeltas ? [] : undefined;
  }

  /** Something was logged, or with `delta` only written. */
  notify(delta?: Delta): void {
    if (!delta) this.#isStirred = true;
    else if (!this.#deltas) return;
    else if (!this.#isBehind) this.#isBehind = this.#deltas.push(delta) > MAX_DELTAS;
    this.#wake?.();
  }

  takeDeltas(): Delta[] {
    return this.#deltas?.splice(0) ?? [];
  }

  /** Resolves when there may be something new. Gives false if that is only pieces, and the log need not be read. */
  async next(atMost = POLL_INTERVAL): Promise<boolean> {
    if (!this.#isStirred && !this.#deltas?.length) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(() => this.notify(), Math.min(atMost, POLL_INTERVAL));
        this.#wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
    const wasStirred = this.#isStirred;
    this.#isStirred = false;
    this.#wake = undefined;
    return wasStirred;
  }
}

/** This process's waiting readers. */
export class Readers {
  readonly #watches = new Map<string, Set<Watch>>();
  #isClosed = false;

  /** Once the Company is closed, every reader should answer with what it has. */
  get isClosed(): boolean {
    return this.#isClosed;
  }

  watch(id: string, wantsDeltas = false): { watch: Watch; stop(): void } {
    const watch = new Watch(wantsDeltas);
    const watches = this.#watches.get(id) ?? new Set();
    this.#watches.set(id, watches.add(watch));
    const stop = (): void => {
      if (watches.delete(watch) && watches.size === 0) this.#watches.delete(id);
    };
    return { watch, stop };
  }

  notify(id: string, delta?: Delta): void {
    for (const watch of this.#watches.get(id) ?? []) watch.notify(delta);
  }

  close(): void {
    this.#isClosed = true;
    for (const id of this.#watches.keys()) this.notify(id);
  }
}
