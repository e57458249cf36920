import { z } from "zod";
import { DocumentCache } from "../../../net/cache.ts";
import { getFollowing } from "../../../net/redirects.ts";
import { isObject, type Json } from "../../../protocol/json.ts";
import type { Context } from "../../context.ts";
import { readReply } from "../../discovery/document.ts";
import { isPeerFailure } from "../../failures.ts";
import type { Link } from "../../link.ts";
import { type Listing, readListing } from "../../tasks/listing.ts";

const excludedTasks = z.object({ tasks: z.array(z.custom<Json>()) });

const caches = new WeakMap<Context, DocumentCache<Json[]>>();

/** 9: feedback and skills are in `poppy.json` itself, and the excluded tasks in a file that it names. */
export async function findListing(link: Link): Promise<Listing> {
  const { published, documentUrl } = link.company;
  const url = isObject(published.excluded_tasks) ? published.excluded_tasks.url : undefined;
  const excluded_tasks = typeof url === "string" ? await findExcluded(link, url) : [];
  return readListing(link, documentUrl, { ...published, excluded_tasks });
}

/** 9.1: the file is the same for every User, so nothing identifies one to it, and one copy serves all. */
async function findExcluded({ agent, trace }: Link, url: string): Promise<Json[]> {
  const cache = caches.get(agent) ?? new DocumentCache({ clock: agent.clock, maxEntries: 1000, maxBytes: 16_000_000 });
  caches.set(agent, cache);
  try {
    return await cache.get(url, async () => {
      const reply = await getFollowing(agent.network, url, agent.settings.budgets.api);
      return { value: readReply(agent, reply, excludedTasks).tasks, replies: [reply] };
    });
  } catch (error) {
    if (!isPeerFailure(error)) throw error;
    trace.refused("tasks", `No excluded tasks could be read. ${error.message}`);
    return [];
  }
}
