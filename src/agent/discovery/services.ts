import type { Loaded } from "../../net/cache.ts";
import { invalidReply } from "../../net/network.ts";
import { getFollowing } from "../../net/redirects.ts";
import { parseUrl, resourceMetadataUrl } from "../../protocol/urls.ts";
import type { Context } from "../context.ts";
import { isPeerFailure } from "../failures.ts";
import type { Link } from "../link.ts";
import { readReply } from "./document.ts";
import { resourceMetadata } from "./issuer.ts";

/** 4.5: the `resource` of a service that takes only tokens issued for it. None means the default token. */
export async function findResource(
  { agent, company, trace }: Link,
  service: string,
  { uncached = false } = {},
): Promise<string | undefined> {
  // The domain's own metadata is for finding the issuer.
  if (new URL(service).href === `${company.origin}/`) return undefined;
  try {
    return await agent.services[uncached ? "reload" : "get"](service, () => loadResource(agent, service));
  } catch (error) {
    if (!isPeerFailure(error)) throw error;
    // If the service does want its own token, its challenge will say so.
    trace.refused("token", error.message);
    return undefined;
  }
}

async function loadResource(agent: Context, service: string): Promise<Loaded<string | undefined>> {
  const reply = await getFollowing(agent.network, resourceMetadataUrl(service), agent.settings.budgets.metadata);
  // An outage is not remembered as an absence.
  if (reply.status >= 500 || reply.status === 429) throw invalidReply(reply, `answered with status ${reply.status}`);
  try {
    const { resource } = readReply(agent, reply, resourceMetadata);
    // RFC 9728 §3.3: else a service could have us fetch it another's token.
    return { value: parseUrl(resource)?.href === new URL(service).href ? resource : undefined, replies: [reply] };
  } catch {
    return { value: undefined, replies: [reply] };
  }
}
