import { LRUCache } from "lru-cache";
import type { Context } from "../context.ts";
import type { Listing } from "./listing.ts";

/** What one process remembers of task coverage. Every key begins with a `sid`. */
interface Memory {
  listings: LRUCache<string, { listing: Listing; staleAt: number }>;
  reported: LRUCache<string, true>;
}

const memories = new WeakMap<Context, Memory>();

export function memoryOf(agent: Context): Memory {
  const memory = memories.get(agent) ?? {
    listings: new LRUCache({ maxSize: 8_000_000 }),
    reported: new LRUCache({ maxSize: 2_000_000, sizeCalculation: (_, key) => key.length + 100 }),
  };
  memories.set(agent, memory);
  return memory;
}
