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
  #wantsDeltas: boolean;
  #deltas: Delta[] = [];
  /** The messages whose first piece came here, and whether the reader has set out to read the log since. */
  readonly #begun = new Map<string, boolean>();
  #isStirred = false;
  #readAt = Date.now();
  #wake: (() => void) | undefined;

  constructor(wantsDeltas: boolean) {
    this.#wantsDeltas = wantsDeltas;
  }

  /** Something was logged. */
  stir(): void {
    this.#isStirred = true;
    this.#wake?.();
  }

  /** A reader that missed the beginning of a message gets none of its pieces. */
  offer(delta: Delta, isFirst: boolean): void {
    if (!this.#wantsDeltas) return;
    if (isFirst) this.#begun.set(delta.message_id, false);
    if (!this.#begun.has(delta.message_id)) return;
    this.#wantsDeltas = this.#deltas.push(delta) <= MAX_DELTAS;
    this.#isStirred ||= isFirst;
    this.#wake?.();
  }

  /** Only those of messages that began before the last read, which checked that the reader may still see them. */
  takeDeltas(): Delta[] {
    const ready = this.#deltas.filter(({ message_id }) => this.#begun.get(message_id));
    this.#deltas = this.#deltas.filter(({ message_id }) => !this.#begun.get(message_id));
    return ready;
  }

  /** Resolves when there may be something new. Gives false if that is only pieces, and the log need not be read. */
  async next(atMost = POLL_INTERVAL): Promise<boolean> {
    const left = Math.min(atMost, this.#readAt + POLL_INTERVAL - Date.now());
    if (!this.#isStirred && this.#deltas.length === 0) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(() => this.stir(), Math.max(0, left));
        this.#wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      this.#wake = undefined;
    }
    if (!this.#isStirred && left > 0) return false;
    this.#isStirred = false;
    this.#readAt = Date.now();
    for (const id of this.#begun.keys()) this.#begun.set(id, true);
    return true;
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

  notify(id: string): void {
    for (const watch of this.#watches.get(id) ?? []) watch.stir();
  }

  offer(id: string, delta: Delta, isFirst: boolean): void {
    for (const watch of this.#watches.get(id) ?? []) watch.offer(delta, isFirst);
  }

  close(): void {
    this.#isClosed = true;
    for (const id of this.#watches.keys()) this.notify(id);
  }
}
