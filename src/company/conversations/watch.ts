import { HAS_LASTING_TIMERS } from "../../protocol/upkeep.ts";

/** A piece of a message that is still being written (8.6). */
export interface Delta {
  message_id: string;
  text: string;
}

/** How often to look for other replicas' writes where they are not announced. */
export const POLL_INTERVAL = 500;
/** Pieces are sent only this soon after a read, which checked that the reader may still see them. */
const CHECK_LASTS = 500;
/** A reader that is this far behind gets no more pieces, only whole messages. */
const MAX_DELTAS = 5000;

/** One reader's wait for a conversation. Start it before reading, so that nothing can fall in between. */
export class Watch {
  /** The row that holds the conversation. */
  readonly familyId: string;
  /** That of the conversation's row at the last read. Without one, every look finds that it has changed. */
  version: string | undefined;
  /** The sign-in that the last read rested on. */
  grantId: string | undefined;
  readonly #tick: () => void;
  #wantsDeltas: boolean;
  #deltas: Delta[] = [];
  /** The messages whose first piece came here: how much has come, and whether the log has been read since. */
  #begun: Map<string, { length: number; isChecked: boolean }> | undefined;
  #isStirred = false;
  #readAt = Date.now();
  #wake: (() => void) | undefined;

  constructor(familyId: string, wantsDeltas: boolean, tick: () => void) {
    this.familyId = familyId;
    this.#wantsDeltas = wantsDeltas;
    this.#tick = tick;
  }

  /** Something may have been logged. */
  stir(): void {
    this.#isStirred = true;
    this.#wake?.();
  }

  /** `offset` is where the piece begins in its message. A reader that missed one gets none of those after it. */
  offer(delta: Delta, offset: number): void {
    if (!this.#wantsDeltas) return;
    this.#begun ??= new Map();
    if (offset === 0) this.#begun.set(delta.message_id, { length: 0, isChecked: false });
    const message = this.#begun.get(delta.message_id);
    if (message?.length !== offset) return;
    message.length += delta.text.length;
    this.#wantsDeltas = this.#deltas.push(delta) <= MAX_DELTAS;
    this.#isStirred ||= offset === 0;
    this.#wake?.();
  }

  /** Only those of messages that began before the last read, which checked that the reader may still see them. */
  takeDeltas(): Delta[] {
    const isReady = ({ message_id }: Delta): boolean => !!this.#begun?.get(message_id)?.isChecked;
    const ready = this.#deltas.filter(isReady);
    this.#deltas = this.#deltas.filter((delta) => !isReady(delta));
    return ready;
  }

  /** Waits for something new. Gives false if the log need not be read: there are only pieces, or the time is up. */
  async next(atMost: number): Promise<boolean> {
    if (!this.#isStirred && this.#deltas.length === 0) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const timer = setTimeout(resolve, Math.max(0, atMost));
      // Where a timer dies with its request, none can be shared. The look still is.
      const ticker = HAS_LASTING_TIMERS ? undefined : setInterval(this.#tick, POLL_INTERVAL);
      this.#wake = resolve;
      await promise;
      // Not in `#wake`, which another request calls: on Workers, a timer's ID means something only to its own.
      clearTimeout(timer);
      clearInterval(ticker);
      this.#wake = undefined;
    }
    const needsCheck = this.#deltas.length > 0 && Date.now() - this.#readAt >= CHECK_LASTS;
    if (!this.#isStirred && !needsCheck) return false;
    this.#isStirred = false;
    this.#readAt = Date.now();
    for (const message of this.#begun?.values() ?? []) message.isChecked = true;
    return true;
  }
}
