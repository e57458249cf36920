import type { Loaded } from "../../net/cache.ts";
import { documentIn, invalidReply } from "../../net/network.ts";
import { getFollowing } from "../../net/redirects.ts";
import { type Description, readDescription } from "../../openapi/description.ts";
import { References, Unusable } from "../../openapi/references.ts";
import type { Context } from "../context.ts";

/** Descriptions nest deeper than messages do. */
const MAX_DEPTH = 256;

/** Gets an OpenAPI description. It is a public document, so nothing identifies the User to it (5.2). */
export function fetchDescription(agent: Context, url: string, { uncached = false } = {}): Promise<Description> {
  return agent.descriptions[uncached ? "reload" : "get"](url, () => load(agent, url));
}

async function load({ network, settings }: Context, url: string): Promise<Loaded<Description>> {
  const reply = await getFollowing(network, url, settings.budgets.description);
  const base = reply.url.href.replace(/#.*/, "");
  const references = new References();
  references.add(base, documentIn(reply, MAX_DEPTH));
  try {
    return { value: readDescription(base, references), replies: [reply] };
  } catch (error) {
    throw error instanceof Unusable ? invalidReply(reply, `cannot be used: ${error.message}`) : error;
  }
}
