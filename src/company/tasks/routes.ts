import { z } from "zod";
import type { Alternative } from "../../protocol/operations.ts";
import { conform } from "../../protocol/schema.ts";
import { isLongerThan } from "../../protocol/text.ts";
import { keepFeedback } from "../admin/feedback.ts";
import { parseJsonBody, readBody } from "../http/body.ts";
import { DOCUMENT_SECONDS } from "../http/documents.ts";
import { invalidRequest, ProtocolError } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import { json, NO_STORE } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import { identifyCaller } from "../sessions/identify.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { usableAlternative } from "./alternatives.ts";
import type { Feedback } from "./api.ts";
import { type Artifact, describeTasks, listArtifacts, listExcluded } from "./listing.ts";

const upTo = (limit: number) =>
  z.string().refine((text) => text.trim() !== "" && !isLongerThan(text, limit), `expected 1 to ${limit} characters`);
export const REPORT: z.ZodType<Feedback> = z.object({ task: upTo(200), description: upTo(2000) });

export function taskRoutes(settings: Settings, edition: Edition): Route[] {
  const { tasks } = settings;
  const { paths } = edition;
  if (!tasks) return [];
  if (edition.taskRoutes) return edition.taskRoutes(settings, edition);
  // So that a mistake in them shows at startup.
  listExcluded(settings, edition);
  return [
    ...(edition.taskListRoutes?.(settings, edition) ?? [{ method: "GET", path: paths.tasks, handle: serveTasks }]),
    ...feedbackRoutes(settings, edition, REPORT, answerReport),
    ...listArtifacts(settings, edition).flatMap(artifactRoutes),
  ];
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
async function serveTasks(exchange: Exchange): Promise<Response> {
  await identifyCaller(exchange);
  const body = await describeTasks(exchange.company.settings, exchange.edition);
  exchange.trace.ok("tasks", "Listed excluded tasks and skills");
  return json(body, 200, { "cache-control": `private, max-age=${DOCUMENT_SECONDS}` });
}

type ReportAnswer = (exchange: Exchange, given: Alternative | undefined) => Response | undefined;

/** 9.3. Unless `answer` has something to say, a report gets 202. */
export function feedbackRoutes(
  { tasks }: Settings,
  { paths }: Edition,
  report: z.ZodType<Feedback>,
  answer?: ReportAnswer,
): Route[] {
  async function take(exchange: Exchange): Promise<Response> {
    const bytes = await readBody(exchange, "feedback");
    const caller = await identifyCaller(exchange);
    const sent = conform(report, parseJsonBody(exchange, bytes, "feedback"), (problem) =>
      invalidRequest("feedback", `${problem}.`),
    );
    await exchange.company.limiter.spend(["unverifiedRequests", "feedback", exchange.source]);
    await keepFeedback(exchange.company, sent, caller);
    const given = typeof tasks?.feedback === "function" ? await tasks.feedback(sent, caller) : undefined;
    exchange.trace.ok("feedback", "Took a report of a task that could not be done");
    return answer?.(exchange, given) ?? new Response(null, { status: 202, headers: NO_STORE });
  }
  return tasks?.feedback
    ? [{ method: "POST", path: paths.feedback, handle: (exchange) => take(exchange).catch(asMalformed) }]
    : [];
}

function answerReport(exchange: Exchange, given: Alternative | undefined): Response | undefined {
  const alternative = usableAlternative(exchange, given, "tasks.feedback");
  return alternative && json(alternative);
}

/** 9.3 has one status for every report that is malformed or too long. */
function asMalformed(error: unknown): never {
  throw error instanceof ProtocolError && [413, 415].includes(error.status)
    ? invalidRequest("feedback", error.message)
    : error;
}
