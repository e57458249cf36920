import { mediaType } from "../../../../net/bodies.ts";
import type { Json } from "../../../../protocol/json.ts";
import { parseUrl } from "../../../../protocol/urls.ts";
import { SKILL_INDEX_SCHEMA } from "../../../../protocol/website.ts";
import { at, listAt, quote, textAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { JWT_VERSIONS } from "../../../versions.ts";
import type { Check } from "../../check.ts";
import { fixture, type Visit } from "../../kit/visit.ts";
import { must } from "../conversations/must.ts";
import { type Download, download } from "./download.ts";
import { partOf } from "./listing.ts";

const MAX_DOWNLOADS = 10;
const DIGEST = /^sha256:[0-9a-f]{64}$/;
const MEDIA_TYPES = new Map([
  ["skill-md", ["text/markdown", "text/plain"]],
  ["archive", ["application/gzip", "application/zip"]],
]);

interface Artifact {
  entry: Json;
  /** Quoted. */
  name: string;
  url: URL;
  file: Download;
}

async function entries(visit: Visit): Promise<Json[]> {
  const found = listAt((await partOf(visit, "skill_index")).part, "skills");
  return found.length > 0 ? found : skip("The skill index lists no skills.");
}

const artifacts = fixture("the skills' files", async (visit) => {
  const { base } = await partOf(visit, "skill_index");
  const found: Artifact[] = [];
  for (const entry of (await entries(visit)).filter((each) => textAt(each, "url")).slice(0, MAX_DOWNLOADS)) {
    const [name, url] = [quote(at(entry, "name")), parseUrl(textAt(entry, "url") ?? "", base)];
    demand(url, `The url of the skill ${name} is ${quote(at(entry, "url"))}.`);
    found.push({ entry, name, url, file: await download(visit, url) });
  }
  return found.length > 0 ? found : skip("It needs a skill with a url.");
});

/** A rule of the Agent Skills discovery proposal, which 9.4 adopts. */
function ofSkills(check: Pick<Check, "id" | "title" | "fix" | "run"> & Partial<Check>): Check {
  return must({ requirements: ["1.0/9.4-a"], versions: JWT_VERSIONS, ...check });
}

export const SKILLS: readonly Check[] = [
  ofSkills({
    id: "skills.index",
    title: "The skill index has the 0.2.0 $schema and a list of skills.",
    fix: `Set $schema to ${SKILL_INDEX_SCHEMA}, and skills to an array. Agents ignore any other index.`,
    async run(visit) {
      const { part } = await partOf(visit, "skill_index");
      demand(at(part, "$schema") === SKILL_INDEX_SCHEMA, `The index's $schema is ${quote(at(part, "$schema"))}.`);
      demand(Array.isArray(at(part, "skills")), `The index's skills is ${quote(at(part, "skills"))}.`);
    },
  }),
  ofSkills({
    id: "skills.entry",
    title: "Each skill has a name, description, type, url and digest.",
    requirements: ["1.0/9.4-b"],
    fix: "Give each entry all five, as strings. The type is skill-md or archive.",
    async run(visit) {
      for (const entry of await entries(visit)) {
        const name = quote(at(entry, "name"));
        for (const field of ["name", "description", "type", "url", "digest"])
          demand(textAt(entry, field), `The skill ${name} has no ${field}.`);
        demand(
          MEDIA_TYPES.has(textAt(entry, "type") ?? ""),
          `The skill ${name} has the type ${quote(at(entry, "type"))}.`,
        );
      }
    },
  }),
  ofSkills({
    id: "skills.name",
    title: "A skill's name is up to 64 lowercase letters and digits, with single hyphens between them.",
    fix: "Use a name such as manage-bookings.",
    async run(visit) {
      for (const name of (await entries(visit)).flatMap((entry) => textAt(entry, "name") ?? [])) {
        const isSound =
          name.length <= 64 && name === name.toLowerCase() && /^[\p{L}\p{N}]+(-[\p{L}\p{N}]+)*$/u.test(name);
        demand(isSound, `A skill is named ${quote(name)}.`);
      }
    },
  }),
  ofSkills({
    id: "skills.digest-format",
    title: "A digest is sha256: and 64 lowercase hex digits.",
    fix: "Write the SHA-256 in lowercase hex, after sha256:.",
    async run(visit) {
      for (const digest of (await entries(visit)).flatMap((entry) => textAt(entry, "digest") ?? []))
        demand(DIGEST.test(digest), `A skill's digest is ${quote(digest)}.`);
    },
  }),
  ofSkills({
    id: "skills.served",
    title: "Each skill can be fetched over HTTPS, with no credentials.",
    fix: "Serve the file to anyone at its url. A relative url is resolved against the URL that gave the index.",
    run: async (visit) => `Fetched ${(await artifacts.judged(visit)).length} of ${(await entries(visit)).length}.`,
  }),
  ofSkills({
    id: "skills.digest",
    title: "Each skill's file has the digest that the index gives.",
    fix: "Compute the digest from the bytes that you serve, each time that they change. Agents refuse a mismatch.",
    async run(visit) {
      for (const { entry, name, file } of await artifacts(visit)) {
        const hash = await crypto.subtle.digest("SHA-256", new Uint8Array(file.bytes));
        const digest = `sha256:${Buffer.from(hash).toString("hex")}`;
        demand(at(entry, "digest") === digest, `The file of the skill ${name} has another digest, ${digest}.`);
      }
    },
  }),
  ofSkills({
    id: "skills.content-type",
    title: "Each skill is served with the content type of its kind.",
    fix: "Serve SKILL.md as text/markdown or text/plain, and an archive as application/gzip or application/zip.",
    async run(visit) {
      for (const { entry, name, file } of await artifacts(visit)) {
        const [type, allowed] = [mediaType(file.headers), MEDIA_TYPES.get(textAt(entry, "type") ?? "")];
        demand(allowed?.includes(type) ?? true, `The skill ${name} is served as ${quote(type)}.`);
      }
    },
  }),
  ofSkills({
    id: "skills.head",
    title: "A skill's URL answers HEAD too.",
    fix: "Answer HEAD there as you do GET, without the body.",
    async run(visit) {
      for (const { url } of await artifacts(visit)) await download(visit, url, "HEAD");
    },
  }),
  ofSkills({
    id: "skills.front-matter",
    title: "A SKILL.md opens with front matter that has a name and a description.",
    fix: "Begin the file with YAML between two lines of ---, with name and description.",
    async run(visit) {
      for (const { entry, name, file } of await artifacts(visit)) {
        if (at(entry, "type") !== "skill-md") continue;
        const matter = frontMatterOf(file.text);
        demand(matter !== undefined, `The skill ${name} does not open with front matter.`);
        for (const field of ["name", "description"])
          demand(
            new RegExp(`\\b${field}["']?[ \\t]*:`).test(matter),
            `The front matter of the skill ${name} has no ${field}.`,
          );
      }
    },
  }),
];

export function frontMatterOf(text: string): string | undefined {
  const [before, matter, after] = text.split(/^---[ \t]*$/m, 3);
  return before === "" && after !== undefined ? matter : undefined;
}
