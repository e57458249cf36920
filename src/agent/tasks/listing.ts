import { z } from "zod";
import { readFreshness } from "../../net/freshness.ts";
import type { JsonObject } from "../../protocol/json.ts";
import { DAY } from "../../protocol/time.ts";
import type { Link } from "../link.ts";
import type { Result } from "../operations/verdicts.ts";
import { failed } from "../results.ts";
import { deliver } from "../sessions/delivery.ts";
import { currentSession } from "../sessions/headers.ts";
import { withAlternative } from "./alternatives.ts";
import type { ExcludedTask } from "./api.ts";
import { memoryOf } from "./memory.ts";
import { readSkillIndex, type SkillEntry } from "./skill-index.ts";

/** The tasks response (9), as far as it can be used. */
export interface Listing {
  excluded: ExcludedTask[];
  skills: SkillEntry[];
  feedbackUrl: string | undefined;
  /** Set if it is empty because the Company refused the version (3.4). */
  refusal?: Result<"failed">;
}

const NOTHING: Listing = { excluded: [], skills: [], feedbackUrl: undefined };
/** What an entry weighs beyond its text, so that tiny ones are bounded in number too. */
const ENTRY_SIZE = 1000;

const response = z.object({
  excluded_tasks: z.array(z.unknown()).catch([]),
  feedback: z.object({ endpoint: z.string() }).optional().catch(undefined),
});
const excludedTask = z.object({ task: z.string().min(1), alternative: z.unknown().optional() });

export function findListing(link: Link): Promise<Listing> {
  return link.company.dialect.findListing(link);
}

/** 9: a response serves only the Session that got it. */
export async function askTasksEndpoint(link: Link): Promise<Listing> {
  const { agent, company, trace } = link;
  const url = company.document.tasks?.endpoint;
  if (!url || agent.network.policy.objection(url)) return NOTHING;
  const { listings } = memoryOf(agent);
  const sid = await currentSession(link);
  const known = listings.get(`${sid} ${url}`);
  if (known && known.staleAt > agent.clock()) return known.listing;

  const request = { method: "GET", url, service: url, headers: { accept: "application/json" }, isTrusted: false };
  const { reply } = await deliver(link, request, { repeatable: true, account: "none" });
  if (reply?.status !== 200) {
    trace.refused("tasks", "No tasks response, so the Company is taken to list nothing");
    if (reply?.members.error !== "version_unsupported") return NOTHING;
    return { ...NOTHING, refusal: failed("version_unsupported", `${company.domain} no longer serves this version.`) };
  }
  const listing = readListing(link, url, reply.members);
  trace.ok("tasks", `Read ${listing.excluded.length} excluded tasks and ${listing.skills.length} skills`);
  // If the Session changed meanwhile, nobody can tell which one was answered.
  if (sid === (await currentSession(link))) {
    const staleAt = agent.clock() + allowedReuse(reply.headers);
    listings.set(`${sid} ${url}`, { listing, staleAt }, { size: reply.text.length + ENTRY_SIZE });
  }
  return listing;
}

/** `url` is the base of relative skill URLs. */
export function readListing(link: Link, url: string, members: JsonObject): Listing {
  const { excluded_tasks, feedback } = response.parse(members);
  return {
    excluded: excluded_tasks
      .flatMap((each) => excludedTask.safeParse(each).data ?? [])
      .map(({ task, alternative }) => ({ task, ...withAlternative(link, alternative) })),
    skills: readSkillIndex(link, url, members.skill_index),
    feedbackUrl: feedback && !link.agent.network.policy.objection(feedback.endpoint) ? feedback.endpoint : undefined,
  };
}

/** RFC 9111 §4.2. Unlike a discovery document it gets no minimum, since 9 allows only what the headers do. */
export function allowedReuse(headers: Headers): number {
  const { forbidsReuse, maxAge = 0, age } = readFreshness(headers);
  return forbidsReuse ? 0 : Math.max(0, Math.min(DAY, maxAge - age));
}
