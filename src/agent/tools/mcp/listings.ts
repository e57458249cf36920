import { DocumentCache, type Loaded } from "../../../net/cache.ts";
import { printable } from "../../../protocol/text.ts";
import type { Context } from "../../context.ts";
import type { Link } from "../../link.ts";
import { currentGrantId } from "../../oauth/tokens.ts";
import type { CallResult } from "../../results.ts";
import type { Exchange } from "./bridge.ts";
import { Pages, type ToolList } from "./pages.ts";
import { judgeUnanswered } from "./verdicts.ts";
import { UNTIMED, visit } from "./visit.ts";

/** The tools of one MCP server. */
interface Listing extends ToolList {
  /** The exchange in which the server asked for a sign-in. */
  challenged?: Exchange;
}

const caches = new WeakMap<Context, DocumentCache<Listing>>();

/** All Users of a version share the list made signed out. One made with a token is kept for that sign-in alone. */
export async function findListing(
  link: Link,
  url: string,
  { uncached }: { uncached: boolean },
): Promise<Listing & { cached: boolean; locked: CallResult | undefined }> {
  const { agent, company, userId } = link;
  agent.network.policy.check(url);
  const { clock, settings } = agent;
  const cache =
    caches.get(agent) ??
    new DocumentCache({ clock, maxEntries: 10_000, maxBytes: Math.ceil(2 * settings.limits.descriptionBytes) });
  caches.set(agent, cache);
  let cached = !uncached;
  const get = (account: "none" | "wanted", ...owner: string[]): Promise<Listing> => {
    const key = JSON.stringify([company.identifier, company.dialect.version, url, ...owner]);
    cached &&= cache.has(key);
    return cache[uncached ? "reload" : "get"](key, () => load(link, url, account));
  };

  const shared = await get("none");
  const grantId = shared.isPersonal && (await currentGrantId(link));
  const listing = grantId ? await get("wanted", userId, grantId) : shared;
  const locked = listing.challenged && (await judgeUnanswered(link, url, [], listing.challenged)).result;
  return { ...listing, isPersonal: shared.isPersonal, cached, locked };
}

async function load(link: Link, url: string, account: "none" | "wanted"): Promise<Loaded<Listing>> {
  let pages: Pages | undefined;
  const last = await visit(link, url, { repeatable: true, account }, async (client, bridge) => {
    const read = new Pages(link.agent.settings.limits.descriptionBytes);
    do {
      const before = bridge.last;
      const params = read.cursor === undefined ? {} : { cursor: read.cursor };
      // The answer is read as it came, since the client refuses a whole list for one odd tool.
      await client.request({ method: "tools/list", params }, UNTIMED).catch(() => {});
      if (bridge.last === before || !bridge.last || !read.add(bridge.last)) return;
    } while (read.wantsMore);
    pages = read;
  });
  return pages ? pages.finish(url) : explain(link, url, last);
}

/** A failure is kept too, for as short a time as the cache allows, so that a broken server does not slow each connect. */
async function explain(link: Link, url: string, last: Exchange | undefined): Promise<Loaded<Listing>> {
  const challenged = last?.delivery.reply?.challenge ? last : undefined;
  const result = challenged ? undefined : (await judgeUnanswered(link, url, [], last)).result;
  const why = result?.status === "failed" ? `gave no tools. ${result.message}` : "lists its tools only after sign-in.";
  const value = {
    tools: [],
    warnings: [`${printable(url)} ${why}`],
    isPersonal: !!challenged,
    ...(challenged && { challenged }),
  };
  const headers = new Headers({ "cache-control": "no-store" });
  return { value, replies: [{ url: new URL(url), status: 0, headers, text: challenged?.delivery.reply?.text ?? "" }] };
}
