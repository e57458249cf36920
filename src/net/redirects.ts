import { parseUrl } from "../protocol/urls.ts";
import { type Budget, invalidReply, isRedirect, type Network, type RawReply } from "./network.ts";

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
    if (hops === MAX_REDIRECTS) throw invalidReply(reply, `redirects more than ${MAX_REDIRECTS} times`);
    const location = reply.headers.get("location");
    const next = location && parseUrl(location, reply.url);
    if (!next) throw invalidReply(reply, "redirects without a valid Location");
    checkHop?.(next);
    reply = await network.send({ url: next, headers }, { ...budget, timeoutMs: Math.max(1, deadline - Date.now()) });
  }
  return reply;
}
