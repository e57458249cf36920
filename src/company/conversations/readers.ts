import { randomId } from "../../protocol/ids.ts";
import type { Keyring } from "../../protocol/keyring.ts";
import { type Clock, SECOND, sleep } from "../../protocol/time.ts";
import { HAS_LASTING_TIMERS } from "../../protocol/upkeep.ts";
import type { CompanyStore } from "../../storage/company/index.ts";
import { familyIdOf } from "./family.ts";
import { Relay } from "./relay.ts";
import { type Delta, POLL_INTERVAL, Watch } from "./watch.ts";

/** Where writes are announced, a look finds only what is not: a dead worker, an ended grant or a lost conversation. */
const ANNOUNCED_INTERVAL = 5 * SECOND;
/** A look may never end, if the request that made it is cancelled. */
const LOOK_PATIENCE = 5 * SECOND;
/**
 * How many readers a look takes at a time: few, so that a message never waits long behind it, but many on a
 * serverless host, where its queries count against the request that makes them.
 */
const LOOK_SIZE = HAS_LASTING_TIMERS ? 500 : 5000;
/** Milliseconds between two such batches while writes are announced. No message waits for the look then. */
const LOOK_REST = 25;

/**
 * This process's waiting readers. A write here wakes them directly, and one elsewhere by a notice or by a look, which
 * serves them all at once. Without readers there is no timer, and nothing is listened to.
 */
export class Readers {
  readonly #store: CompanyStore;
  readonly #clock: Clock;
  readonly #relay: Relay;
  /** Marks our own notices, which come back to us. */
  readonly #sender = randomId("r");
  /** By conversation. Most have one reader, for whom a set would be three times the size. */
  readonly #watches = new Map<string, readonly Watch[]>();
  #stopListening: (() => void) | undefined;
  #timer: ReturnType<typeof setInterval> | undefined;
  #lookedAt = 0;
  #isLooking = false;
  #isClosed = false;

  constructor(store: CompanyStore, keyring: Keyring, clock: Clock) {
    this.#store = store;
    this.#clock = clock;
    this.#relay = new Relay(keyring, (id, sealed) => store.conversations.announce(`${this.#sender} ${id} ${sealed}`));
  }

  /** Once the Company is closed, every reader should answer with what it has. */
  get isClosed(): boolean {
    return this.#isClosed;
  }

  watch(id: string, wantsDeltas = false): Watch {
    if (this.#watches.size === 0) this.#begin();
    const watch = new Watch(familyIdOf(id) ?? id, wantsDeltas, this.#tick);
    this.#watches.set(id, this.#watches.get(id)?.concat(watch) ?? [watch]);
    return watch;
  }

  unwatch(id: string, watch: Watch): void {
    const others = this.#watches.get(id)?.filter((each) => each !== watch);
    if (others?.length) this.#watches.set(id, others);
    else this.#watches.delete(id);
    if (this.#watches.size === 0) this.#end();
  }

  /** What a commit that logs events in these conversations tells the other replicas. */
  noticeOf(ids: readonly string[]): string | undefined {
    return ids.length > 0 ? `${this.#sender} ${ids.join()}` : undefined;
  }

  notify(id: string): void {
    for (const watch of this.#watches.get(id) ?? []) watch.stir();
  }

  /** Gives a piece to the streams of every replica that can be reached. `offset` is where it begins in its message. */
  offer(id: string, delta: Delta, offset: number): void {
    this.#offerHere(id, delta, offset);
    if (this.#store.conversations.canAnnounce) this.#relay.send(id, delta, offset);
  }

  /** Resolves once a message's pieces have left, so that none can come after the whole of it. */
  flush(messageId: string): Promise<void> {
    return this.#relay.flush(messageId);
  }

  close(): void {
    this.#isClosed = true;
    this.#end();
    for (const id of this.#watches.keys()) this.notify(id);
  }

  #offerHere(id: string, delta: Delta, offset: number): void {
    for (const watch of this.#watches.get(id) ?? []) watch.offer(delta, offset);
  }

  #begin(): void {
    this.#lookedAt = Date.now();
    if (this.#isClosed || !HAS_LASTING_TIMERS) return;
    this.#timer = setInterval(this.#tick, POLL_INTERVAL);
    Object(this.#timer).unref?.();
    this.#stopListening = this.#store.conversations.listen({
      hear: (text) => this.#hear(text),
      catchUp: () => void this.#look(),
    });
  }

  #end(): void {
    clearInterval(this.#timer);
    this.#stopListening?.();
    this.#stopListening = undefined;
  }

  #hear(text: string): void {
    const [sender, ids = "", sealed] = text.split(" ");
    if (sender === this.#sender) return;
    if (sealed === undefined) for (const id of ids.split(",")) this.notify(id);
    else if (this.#watches.has(ids))
      this.#relay.receive(ids, sealed, (delta, offset) => this.#offerHere(ids, delta, offset));
  }

  readonly #tick = (): void => {
    const usual = this.#store.conversations.isHearing ? ANNOUNCED_INTERVAL : POLL_INTERVAL;
    // A timer may be a little early.
    if (Date.now() - this.#lookedAt >= (this.#isLooking ? LOOK_PATIENCE : usual) * 0.9) void this.#look();
  };

  async #look(): Promise<void> {
    this.#lookedAt = Date.now();
    this.#isLooking = true;
    try {
      const watches = [...this.#watches.values()].flat();
      for (let from = 0; from < watches.length; from += LOOK_SIZE) {
        if (from > 0 && this.#store.conversations.isHearing) await sleep(LOOK_REST);
        for (const watch of await this.#findOutdated(watches.slice(from, from + LOOK_SIZE))) watch.stir();
      }
    } catch {
      // Readers sit out an outage, and the first look after it finds what they missed.
    } finally {
      this.#isLooking = false;
    }
  }

  async #findOutdated(watches: readonly Watch[]): Promise<Watch[]> {
    const seen = watches.map(({ familyId, version = "" }) => [familyId, version] as const);
    const grantIds = watches.map(({ grantId }) => grantId);
    const grants = new Set(grantIds.filter((id) => id !== undefined));
    const outdated = await this.#store.conversations.listOutdated(seen, this.#clock());
    const live = await this.#store.grants.listLive([...grants], this.#clock());
    return watches.filter((_, index) => {
      const grantId = grantIds[index];
      return outdated.has(index) || (grantId && !live.has(grantId));
    });
  }
}
