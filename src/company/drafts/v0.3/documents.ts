import { OPERATIONS } from "../../../protocol/operations.ts";
import type { PoppyDocument } from "../../discovery/documents.ts";
import { documentRoutes } from "../../http/documents.ts";
import type { Route } from "../../http/router.ts";
import type { Edition } from "../../settings/versions.ts";
import type { Settings } from "../../settings.ts";
import { describeTasks, listExcluded } from "../../tasks/listing.ts";
import { OPERATIONS_V2 } from "./operations.ts";

/** 3.1. */
export async function toDocument(document: PoppyDocument, settings: Settings, edition: Edition): Promise<object> {
  const { agent, web, tasks, extensions, ...same } = document;
  const { excluded_tasks, skill_index, feedback } = await describeTasks(settings, edition);
  const entries = Object.entries(extensions ?? {}).map(([name, [entry]]) => [
    name,
    name === OPERATIONS ? { version: OPERATIONS_V2 } : entry,
  ]);
  return {
    ...same,
    agent: agent && { protocols: agent.protocols.map((entry) => ({ ...entry, description: undefined })) },
    // There is no way to ask an Agent not to browse, other than to list no website.
    web: web?.disabled ? undefined : web,
    excluded_tasks: excluded_tasks && { url: tasks?.endpoint },
    feedback,
    skill_index,
    extensions: extensions && Object.fromEntries(entries),
  };
}

/** 9.1: one public document. */
export function taskListRoutes(settings: Settings, edition: Edition): Route[] {
  const tasks = listExcluded(settings, edition);
  return tasks ? documentRoutes("tasks", edition.paths.tasks, () => ({ tasks })) : [];
}
