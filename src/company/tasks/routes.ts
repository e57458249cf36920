import { z } from "zod";
import { misconfigured } from "../../protocol/errors.ts";
import { conform } from "../../protocol/schema.ts";
import { isLongerThan } from "../../protocol/text.ts";
import { SKILL_INDEX_SCHEMA } from "../../protocol/website.ts";
import { parseJsonBody, readBody } from "../http/body.ts";
import { invalidRequest, ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { json, NO_STORE } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import { identifyCaller } from "../sessions/identify.ts";
import type { Settings } from "../settings.ts";
import { checkAlternative, usableAlternative } from "./alternatives.ts";
import type { Skill, TaskOptions } from "./api.ts";

const upTo = (limit: number) =>
  z.string().refine((text) => text.trim() !== "" && !isLongerThan(text, limit), `expected 1 to ${limit} characters`);
const report = z.object({ task: upTo(200), description: upTo(2000) });

interface Artifact extends Skill {
  path: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export function taskRoutes(settings: Settings): Route[] {
  const { tasks, paths } = settings;
  if (!tasks) return [];
  for (const { task, alternative } of tasks.excluded ?? []) {
    if (typeof task !== "string" || task.trim() === "")
      throw misconfigured("Each of tasks.excluded needs a task, as a short phrase.");
    if (alternative) checkAlternative(settings, alternative, `"${task}"`);
  }
  const artifacts = (tasks.skills ?? []).map((skill, index, all) =>
    toArtifact(settings, skill, all.findIndex(({ name }) => name === skill.name) !== index),
  );
  return [
    { method: "GET", path: paths.tasks, handle: (exchange) => serveTasks(exchange, tasks, artifacts) },
    ...(tasks.feedback
      ? [
          {
            method: "POST",
            path: paths.feedback,
            handle: (exchange: Exchange) => takeFeedback(exchange).catch(asMalformed),
          },
        ]
      : []),
    ...artifacts.flatMap(artifactRoutes),
  ];
}

/** The Agent Skills format. A JSON string is also a YAML one, whatever it holds. */
function toArtifact({ paths }: Settings, skill: Skill, isRepeated: boolean): Artifact {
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

function artifactRoutes({ path, bytes }: Artifact): Route[] {
  // Never from a cache unasked, since an old copy would fail the index's digest.
  const headers = {
    "content-type": "text/markdown; charset=utf-8",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",
    "access-control-allow-origin": "*",
  };
  return ["GET", "HEAD"].map((method) => ({
    method,
    path,
    handle: () => new Response(method === "GET" ? bytes : null, { headers }),
  }));
}

/** 9. */
async function serveTasks(
  exchange: Exchange,
  { excluded, feedback }: TaskOptions,
  artifacts: Artifact[],
): Promise<Response> {
  const { origin, paths } = exchange.company.settings;
  await identifyCaller(exchange);
  const skills = await Promise.all(
    artifacts.map(async ({ name, description, path, bytes }) => {
      const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
      const digest = `sha256:${[...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
      return { name, description, type: "skill-md", url: origin + path, digest };
    }),
  );
  exchange.trace.ok("tasks", "Listed excluded tasks and skills");
  const body = {
    excluded_tasks: excluded?.map(({ task, alternative }) => ({ task, alternative })),
    skill_index: skills.length > 0 ? { $schema: SKILL_INDEX_SCHEMA, skills } : undefined,
    feedback: feedback && { endpoint: origin + paths.feedback },
  };
  return json(body, 200, { "cache-control": "private, max-age=300" });
}

/** 9.3. */
async function takeFeedback(exchange: Exchange): Promise<Response> {
  const { settings, limiter } = exchange.company;
  const bytes = await readBody(exchange, "feedback");
  const caller = await identifyCaller(exchange);
  const sent = conform(report, parseJsonBody(exchange, bytes, "feedback"), (problem) =>
    invalidRequest("feedback", `${problem}.`),
  );
  await limiter.spend(["unverifiedRequests", "feedback", exchange.source]);
  const given = await settings.tasks?.feedback?.(sent, caller);
  exchange.trace.ok("feedback", "Took a report of a task that could not be done");
  const alternative = usableAlternative(settings, exchange.trace, given, "tasks.feedback");
  return alternative ? json(alternative) : new Response(null, { status: 202, headers: NO_STORE });
}

/** 9.3 has one status for every report that is malformed or too long. */
function asMalformed(error: unknown): never {
  throw error instanceof ProtocolError && [413, 415].includes(error.status)
    ? invalidRequest("feedback", error.message)
    : error;
}
