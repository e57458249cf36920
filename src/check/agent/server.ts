import type { ListenOptions } from "../../local/listener.ts";
import { readBytes } from "../../net/bodies.ts";
import { type Answer, DROPPED } from "./company/answers.ts";
import type { TestCompany } from "./company/company.ts";
import { exchangeOf } from "./exchange.ts";
import type { Stage } from "./stage.ts";
import { describeTasks } from "./task.ts";
import type { Trial } from "./trial.ts";

/** For one Company. A sound Agent needs about a tenth of it. */
export const MAX_REQUESTS = 200;
const MAX_BODY_BYTES = 32 * 1024;
const TEXT = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" };

interface Site {
  stage: Stage;
  trial: Trial;
  company: TestCompany;
  origin: string;
  count: { requests: number };
}

/** Serves the Companies by host, and the list of tasks at `localhost`. `onRequest` follows each that was recorded. */
export function serve(stages: readonly Stage[], onRequest: (stage: Stage) => void): ListenOptions["fetch"] {
  const sites = new Map<string, Site>();
  for (const stage of stages) {
    for (const [trial, company] of stage.companies) {
      const count = { requests: 0 };
      for (const origin of [company.origin, company.elsewhere])
        sites.set(new URL(origin).hostname, { stage, trial, company, origin, count });
    }
  }
  return async (request, { drop }) => {
    const { hostname, pathname } = new URL(request.url);
    const site = sites.get(hostname);
    if (!site)
      return hostname === "localhost"
        ? home(stages, pathname)
        : new Response("No such test Company.\n", { status: 404, headers: TEXT });
    const { status, body, headers } = await visit(site, request);
    onRequest(site.stage);
    if (status === DROPPED.status) drop();
    const init = { status: status || 500, headers: { "cache-control": "no-store", ...headers } };
    return body ? Response.json(body, init) : new Response(null, init);
  };
}

async function visit({ stage, trial, company, origin, count }: Site, request: Request): Promise<Answer> {
  if (++count.requests > MAX_REQUESTS) {
    stage.isFlooded = true;
    return { status: 429, headers: { "retry-after": "3600" } };
  }
  const bytes = await readBytes(request, MAX_BODY_BYTES).catch(() => undefined);
  if (!bytes) return { status: 413, headers: { connection: "close" } };
  const { pathname, search } = new URL(request.url);
  const seen = exchangeOf(
    request,
    new URL(origin + pathname + search),
    new TextDecoder().decode(bytes),
    company.origin,
  );
  await stage.clients.identify(seen);
  company.log.push(seen);
  const odd = trial.twist?.(seen, company);
  seen.isTwisted = odd !== undefined;
  const answer = odd ?? company.answer(seen);
  if (answer.body && answer.status !== DROPPED.status) seen.answer = answer.body;
  return answer;
}

function home(stages: readonly Stage[], path: string): Response {
  const tasks = stages.map(({ task }) => task);
  if (path === "/tasks.json") return Response.json(tasks.map((task) => ({ ...task, tls: null })));
  const left = stages.filter(({ isFinished }) => !isFinished).map(({ task }) => task);
  return new Response(`${left.length} of ${tasks.length} tasks are left.\n\n${describeTasks(left)}\n`, {
    headers: TEXT,
  });
}
