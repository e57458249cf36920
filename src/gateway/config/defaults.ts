import { loadApi } from "../description/load.ts";
import type { Plan } from "../plan.ts";
import { assemblePlan } from "./assemble.ts";
import { Mistakes } from "./mistakes.ts";

export interface Flags {
  openapi: string;
  upstream?: string | undefined;
  origin?: string | undefined;
  port?: number | undefined;
  host?: string | undefined;
  https?: boolean | undefined;
}

/** The plan without a configuration: the reads that take no credentials, and nothing else. */
export async function defaultPlan({ openapi, upstream, origin, port, host, https }: Flags): Promise<Plan> {
  const api = await loadApi(openapi);
  const reads = api.operations.filter(({ method, isOpen }) => method === "GET" && isOpen);
  const operations = Object.fromEntries(reads.map(({ name }) => [name, {}]));
  const config = { origin, listen: { port, host, https }, upstream: { url: upstream }, operations };
  return assemblePlan({ config, isSpoilt: () => false }, api, new Mistakes());
}
