import { parseUrl } from "../protocol/urls.ts";
import { type Budget, invalidReply, isRedirect, type Network, type RawReply, type Reply } from "./network.ts";

const MAX_REDIRECTS = 5;

/** Gets a public document, following redirects. Each hop is guarded and must pass `checkHop`; all share the time. */
export async function getFollowing(
  network: Network,
  url: string | URL,
  budget: Budget,
  { headers = {}, checkHop }: { headers?: Record<string, string>; checkHop?: (url: URL) => void } = {},
): Promise<RawReply> {
  const deadline = Date.now() + budget.timeoutMs;
  let reply = await network.send({ url, headers }, budget);
  for (let hops = 0; isRedirect(reply); hops++) {
    const next = nextHop(reply, hops, MAX_REDIRECTS);
    checkHop?.(next);
    reply = await network.send({ url: next, headers }, { ...budget, timeoutMs: Math.max(1, deadline - Date.now()) });
  }
  return reply;
}

/** Where a redirect leads, when `hops` have been followed already. */
export function nextHop(reply: Reply, hops: number, maxHops: number): URL {
  if (hops === maxHops) throw invalidReply(reply, `redirects more than ${maxHops} times`);
  const location = reply.headers.get("location");
  const next = location && parseUrl(location, reply.url);
  if (!next) throw invalidReply(reply, "redirects without a valid Location");
  return next;
}
