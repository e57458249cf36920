import { MINUTE } from "../../protocol/time.ts";
import type { Exchange } from "../http/exchange.ts";
import { keyOf, overLimit } from "../rate-limits.ts";

/**
 * Looks up a code that is short enough to guess at. The turn is taken first, so that guesses which come at once, or to
 * several replicas, get no more. Only a wrong guess keeps it.
 */
export async function guess<Found>(
  { company: { store, settings, clock }, source }: Exchange,
  lookUp: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const now = clock();

  const [turn] = await store.traffic.count([keyOf(["guesses", "device", source])], now, MINUTE);
  if (!turn) throw new Error("The guess was not counted.");
  if (turn.count > settings.limits.guesses) {
    await store.traffic.uncount(turn);
    throw overLimit(settings.limits, "guesses", turn.expires_at - now);
  }
  const found = await lookUp();
  if (found) await store.traffic.uncount(turn);
  return found;
}
