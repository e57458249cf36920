import { z } from "zod";
import { parseUrl } from "../../protocol/urls.ts";
import { SKILL_INDEX_SCHEMA } from "../../protocol/website.ts";
import type { Link } from "../link.ts";

const index = z.object({ $schema: z.literal(SKILL_INDEX_SCHEMA), skills: z.array(z.unknown()) });
const entry = z.object({
  name: z.string().regex(/^[\p{L}\p{N}-]{1,64}$/u),
  description: z.string(),
  type: z.enum(["skill-md", "archive"]),
  url: z.string(),
  digest: z.string().regex(/^sha256:[0-9a-f]{64}$/),
});

/** An entry of the index, with its URL resolved. */
export type SkillEntry = z.infer<typeof entry>;

/** 9.4. An entry that cannot be used spoils no other, and of two with one name the first counts. */
export function readSkillIndex({ agent, trace }: Link, endpoint: string, given: unknown): SkillEntry[] {
  if (given === undefined) return [];
  const listed = index.safeParse(given).data?.skills;
  if (!listed) {
    trace.refused("skill", "The skill index is in no format that this Agent knows, so it is ignored");
    return [];
  }
  const usable = new Map<string, SkillEntry>();
  for (const skill of listed.flatMap((each) => entry.safeParse(each).data ?? [])) {
    const url = parseUrl(skill.url, endpoint)?.href;
    if (url && !agent.network.policy.objection(url) && !usable.has(skill.name))
      usable.set(skill.name, { ...skill, url });
  }
  if (usable.size < listed.length)
    trace.refused("skill", `Skipped ${listed.length - usable.size} entries of the skill index`);
  return [...usable.values()];
}
