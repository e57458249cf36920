import { LRUCache } from "lru-cache";
import { HAS_LASTING_TIMERS, Upkeep } from "../../protocol/upkeep.ts";
import type { SealedGrant } from "../../storage/agent/grants.ts";
import type { Tokens } from "./vault.ts";

/**
 * The tokens that each User ID has just used, so that a run of calls unseals them once. They are given only for the
 * very row that storage still has, and are dropped within a minute.
 */
export class OpenedTokens {
  readonly #entries = new LRUCache<string, SealedGrant & { tokens: Tokens }>({
    maxSize: 8_000_000,
    sizeCalculation: ({ sealed }) => sealed.length + 1000,
  });
  readonly #expiry = new Upkeep(async () => this.#entries.clear());
  #mayKeep = HAS_LASTING_TIMERS;

  find(userId: string, { id, sealed }: SealedGrant): Tokens | undefined {
    const entry = this.#entries.get(userId);
    return entry?.id === id && entry.sealed === sealed ? entry.tokens : undefined;
  }

  keep(userId: string, grant: SealedGrant, tokens: Tokens): Tokens {
    if (!this.#mayKeep) return tokens;
    this.#entries.set(userId, { ...grant, tokens });
    this.#expiry.schedule();
    return tokens;
  }

  forget(userId: string): void {
    this.#entries.delete(userId);
  }

  close(): void {
    this.#mayKeep = false;
    this.#expiry.stop();
    this.#entries.clear();
  }
}
