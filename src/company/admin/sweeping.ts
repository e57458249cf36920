import { SECOND } from "../../protocol/time.ts";
import { type Swept, together } from "../../storage/sweep.ts";
import type { Context } from "../context.ts";

/** Spends a bounded time on each table. */
export async function sweep({ store, settings, clock }: Context): Promise<Swept> {
  const keepEventsFor = Math.ceil(settings.lifetimes.conversation * SECOND);
  return together(await store.sweep(clock()), await store.conversations.sweep(clock(), keepEventsFor));
}

export async function sweepAll(company: Context): Promise<number> {
  let total = 0;
  for (;;) {
    const { deleted, hasMore } = await sweep(company);
    total += deleted;
    if (!hasMore) return total;
  }
}
