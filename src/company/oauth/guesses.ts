import { MINUTE, SECOND } from "../../protocol/time.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";

/**
 * Looks up a code that is short enough to guess at. The turn is taken first, so that guesses which come at once, or to
 * several replicas, get no more. Only a wrong guess keeps it.
 */
export async function guess<Found>(
  { company: { store, settings, clock }, source }: Exchange,
  lookUp: () => Promise<Found | undefined>,
): Promise<Found | undefined> {
  const now = clock();
  const { guesses } = settings.limits;
  const [turn] = await store.traffic.count([JSON.stringify(["guesses", "device", source])], now, MINUTE);
  if (!turn) throw new Error("The guess was not counted.");
  if (turn.count > guesses) {
    await store.traffic.uncount(turn);
    throw new ProtocolError("rate_limit", 429, "rate_limited", `More than ${guesses} a minute (limit guesses).`, {
      headers: { "retry-after": String(Math.ceil((turn.expires_at - now) / SECOND)) },
    });
  }
  const found = await lookUp();
  if (found) await store.traffic.uncount(turn);
  return found;
}
