import { once } from "node:events";
import { homeFolder } from "../../local/home.ts";
import { type ListenOptions, listen } from "../../local/listener.ts";
import { Network } from "../../net/network.ts";
import { messageOf, PapaverError } from "../../protocol/errors.ts";
import { requireRecentNode } from "../../protocol/runtime.ts";
import type { Report } from "../report.ts";
import { quote } from "../values.ts";
import { VERSIONS } from "../versions.ts";
import { reportOn } from "./judging.ts";
import { AGENT_CHECKS } from "./rules.ts";
import { serve } from "./server.ts";
import { hostnamesOf, type Plan, plan, Stage } from "./stage.ts";
import type { AgentTask } from "./task.ts";
import type { AgentCheck } from "./trial.ts";

export type { AgentStep, AgentTask } from "./task.ts";

/** Options of {@link checkAgent}. */
export interface CheckAgentOptions {
  /** Has the Agent do one task, and stops when `signal` says so. Without it, the checker waits for an Agent to visit. */
  run?: ((task: AgentTask, signal: AbortSignal) => Promise<unknown>) | undefined;
  /** Rule ids, or their subjects such as `"agent-approval"`. Default: all. */
  only?: readonly string[] | undefined;
  /** Default: all five. */
  versions?: readonly string[] | undefined;
  /** On loopback. Default: any that is free. */
  port?: number | undefined;
  /** Serves HTTPS, with the local authority in `PAPAVER_HOME`. */
  https?: boolean | undefined;
  /** For `run` to finish one task. Default: 60. */
  taskSeconds?: number | undefined;
  /** How many tasks `run` has at a time. Default: 4. */
  concurrency?: number | undefined;
  /** Ends the run early, with a report of what was seen. */
  signal?: AbortSignal | undefined;
  /** The Companies are being served. `home` is the page that lists the tasks. */
  onReady?: ((ready: { home: string; ca: string | undefined; tasks: AgentTask[] }) => void) | undefined;
  /** The Agent has taken a task's last step. */
  onFinished?: ((task: AgentTask) => void) | undefined;
}

/** Serves test Companies on loopback, and judges what an Agent sends them. */
export async function checkAgent(options: CheckAgentOptions = {}): Promise<Report> {
  requireRecentNode();
  const { run, signal = new AbortController().signal } = options;
  const checks = chooseChecks(options.only);
  const plans = choosePlans(checks, options.versions);
  const tls = options.https ? await certificatesFor(plans) : undefined;
  const faults: unknown[] = [];
  let fetch: ListenOptions["fetch"] = () => new Response(null, { status: 503 });
  const listener = await listen({
    ports: [options.port ?? 0],
    host: undefined,
    tls: tls?.server,
    fetch: (request, info) => fetch(request, info),
    onError: (error) => faults.push(error),
  });
  const home = new URL(`${tls ? "https" : "http"}://localhost:${listener.port}`);
  const network = new Network(home);
  const stages = plans.map((each) => new Stage(each, listener.port, tls?.agent ?? null, network));
  try {
    const left = new Set(stages);
    const allDone = new AbortController();
    fetch = serve(stages, (stage) => {
      if (stage.isFinished && left.delete(stage)) options.onFinished?.(stage.task);
      if (left.size === 0) allDone.abort();
    });
    options.onReady?.({ home: home.href, ca: tls?.agent.ca, tasks: stages.map(({ task }) => task) });
    await (run ? drive(stages, run, signal, options) : aborted(AbortSignal.any([signal, allDone.signal])));
  } finally {
    await listener.close();
    await network.close();
  }
  if (faults.length > 0) throw new Error(`A test Company failed: ${messageOf(faults[0])}`, { cause: faults[0] });
  return reportOn(stages, checks, run !== undefined && !signal.aborted);
}

function chooseChecks(only: readonly string[] | undefined): readonly AgentCheck[] {
  const fits = (name: string, id: string): boolean => id === name || id.startsWith(`${name}.`);
  const unknown = only?.find((name) => !AGENT_CHECKS.some(({ id }) => fits(name, id)));
  if (unknown !== undefined)
    throw new PapaverError("invalid_argument", `No rule that can be chosen has the id or subject ${quote(unknown)}.`);
  return AGENT_CHECKS.filter(({ id }) => only?.some((name) => fits(name, id)) ?? true);
}

function choosePlans(checks: readonly AgentCheck[], wanted: readonly string[] = VERSIONS): Plan[] {
  const versions = VERSIONS.filter((version) => wanted.includes(version));
  if (versions.length < new Set(wanted).size)
    throw new PapaverError("invalid_argument", `The versions are ${VERSIONS.join(", ")}, not ${quote(wanted)}.`);
  const plans = plan(checks, versions);
  if (plans.length === 0)
    throw new PapaverError("invalid_argument", "None of the chosen rules holds in the chosen versions.");
  return plans;
}

async function certificatesFor(
  plans: readonly Plan[],
): Promise<{ server: ListenOptions["tls"]; agent: NonNullable<AgentTask["tls"]> }> {
  const authority = await (await import("../../local/authority.ts")).openAuthority(homeFolder());
  return {
    server: await authority.issue(["localhost", ...hostnamesOf(plans)]),
    agent: { ca: authority.certificatePath, ...(await authority.issue(["agent.localhost"])) },
  };
}

async function drive(
  stages: readonly Stage[],
  run: NonNullable<CheckAgentOptions["run"]>,
  stop: AbortSignal,
  { taskSeconds = 60, concurrency = 4 }: CheckAgentOptions,
): Promise<void> {
  const queue = stages.values();
  async function work(): Promise<void> {
    for (const stage of queue) {
      if (stop.aborted) return;
      const limit = new AbortController();
      const timer = setTimeout(() => limit.abort(), taskSeconds * 1000);
      const signal = AbortSignal.any([stop, limit.signal]);
      try {
        await Promise.race([aborted(signal), run(structuredClone(stage.task), signal)]);
      } catch (error) {
        stage.trouble = messageOf(error);
      }
      clearTimeout(timer);
      if (limit.signal.aborted) stage.trouble = `It was stopped after ${taskSeconds} seconds.`;
    }
  }
  await Promise.all(Array.from({ length: Math.min(concurrency, stages.length) }, work));
}

async function aborted(signal: AbortSignal): Promise<void> {
  if (!signal.aborted) await once(signal, "abort");
}
