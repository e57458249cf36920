import type { SessionCaller } from "../caller.ts";
import type { Exchange } from "../http/exchange.ts";
import { tooManyAtOnce } from "../rate-limits.ts";

type Share = readonly [limit: "readsPerUser" | "readsPerAddress", holder: string];

/** Admits a stream or a held read that lasts for at most `milliseconds`. Call what it gives when that ends. */
export function openRead(
  { company: { settings, openReads }, source }: Exchange,
  { agent, session, account }: SessionCaller,
  milliseconds: number,
): () => void {
  const shares: Share[] = [["readsPerUser", JSON.stringify([agent.clientId, session.userId])]];
  // Anyone can make up User IDs.
  if (account === undefined) shares.push(["readsPerAddress", source]);
  for (const [limit, holder] of shares) {
    const most = settings.limits[limit];
    if (openReads.isFull(holder, most)) throw tooManyAtOnce(`${most} streams and held reads are open`, limit);
  }
  const places = shares.map(([, holder]) => openReads.take(holder, milliseconds));
  return () => {
    for (const leave of places) leave();
  };
}
