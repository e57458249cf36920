import { LRUCache } from "lru-cache";

/**
 * Counts what is under way in this process, whose memory it takes. Workers drop a request whose client has gone, and
 * it never frees its place, so each place also lapses.
 */
export class Places {
  readonly #taken = new LRUCache<string, Set<{ until: number }>>({ maxSize: 100_000, sizeCalculation: () => 1 });

  isFull(holder: string, most: number): boolean {
    const places = this.#taken.get(holder);
    if (!places || places.size < most) return false;
    const now = Date.now();
    for (const place of places) if (place.until < now) places.delete(place);
    return places.size >= most;
  }

  /** Gives what frees the place, which may be called again. */
  take(holder: string, milliseconds: number): () => void {
    const place = { until: Date.now() + milliseconds };
    const places = this.#taken.get(holder) ?? new Set();
    this.#taken.set(holder, places.add(place));
    return () => {
      if (places.delete(place) && places.size === 0) this.#taken.delete(holder);
    };
  }
}
