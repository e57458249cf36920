import { misconfigured } from "../../protocol/errors.ts";
import { isLongerThan } from "../../protocol/text.ts";
import { SKILL_INDEX_SCHEMA } from "../../protocol/website.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { checkAlternative } from "./alternatives.ts";
import type { Skill } from "./api.ts";

export interface Artifact extends Skill {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** 9. */
export interface TaskList {
  excluded_tasks: object[] | undefined;
  skill_index: object | undefined;
  feedback: object | undefined;
}

export async function describeTasks(settings: Settings, edition: Edition): Promise<TaskList> {
  const { origin, tasks } = settings;
  const excluded_tasks = listExcluded(settings, edition);
  const entries = listArtifacts(settings, edition).map(async ({ name, description, path, bytes }) => {
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    const digest = `sha256:${[...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
    return { name, description, type: "skill-md", url: origin + path, digest };
  });
  const skills = await Promise.all(entries);
  return {
    excluded_tasks,
    skill_index: skills.length > 0 ? { $schema: SKILL_INDEX_SCHEMA, skills } : undefined,
    feedback: tasks?.feedback && { endpoint: origin + edition.paths.feedback },
  };
}

/** 9.1. */
export function listExcluded(settings: Settings, edition: Edition): object[] | undefined {
  return settings.tasks?.excluded?.map(({ task, alternative }) => {
    if (typeof task !== "string" || task.trim() === "")
      throw misconfigured("Each of tasks.excluded needs a task, as a short phrase.");
    return { task, alternative: alternative && checkAlternative(settings, edition, alternative, `"${task}"`) };
  });
}

export function listArtifacts({ tasks }: Settings, edition: Edition): Artifact[] {
  return (tasks?.skills ?? []).map((skill, index, all) =>
    toArtifact(edition, skill, all.findIndex(({ name }) => name === skill.name) !== index),
  );
}

/** The Agent Skills format. A JSON string is also a YAML one, whatever it holds. */
function toArtifact({ paths }: Edition, skill: Skill, isRepeated: boolean): Artifact {
  const { name, description, instructions } = skill;
  if (!/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name ?? "") || name.length > 64 || isRepeated) {
    throw misconfigured(
      `A skill needs a name of its own, of up to 64 lower-case letters, digits and hyphens, not "${name}".`,
    );
  }
  if (!description || isLongerThan(description, 1024) || !instructions) {
    throw misconfigured(`The skill "${name}" needs instructions, and a description of up to 1,024 characters.`);
  }
  const text = `---\nname: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\n---\n\n${instructions.trim()}\n`;
  return { ...skill, path: `${paths.skills}/${name}/SKILL.md`, bytes: new TextEncoder().encode(text) };
}
