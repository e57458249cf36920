import { dirname, resolve } from "node:path";
import { messageOf } from "../../protocol/errors.ts";
import type { Api } from "../description/api.ts";
import { loadApi } from "../description/load.ts";
import type { Plan } from "../plan.ts";
import { assemblePlan, originOf } from "./assemble.ts";
import { Mistakes } from "./mistakes.ts";
import { readSource } from "./syntax.ts";
import { type Draft, validate } from "./validate.ts";
import { type Environment, ValueReader } from "./values.ts";

/** Reads a configuration file. It throws one error with all of its mistakes, each with its line and fix. */
export async function readPlan(path: string, env: Environment): Promise<Plan> {
  const mistakes = new Mistakes(path);
  const draft = await readDraft(path, env, mistakes);
  const { config } = draft;

  let api: Api | undefined;
  try {
    if (config.openapi) api = await loadApi(beside(path, config.openapi));
  } catch (error) {
    mistakes.add(["openapi"], messageOf(error));
  }
  return assemblePlan(draft, api, mistakes);
}

/** Which Company a configuration makes, and where it is stored. It needs neither the upstream nor the secrets. */
export async function readPlace(path: string, env: Environment): Promise<Pick<Plan, "database"> & { origin: string }> {
  const mistakes = new Mistakes(path);
  const { config, isSpoilt } = await readDraft(path, env, mistakes);
  const isUnsure = isSpoilt("origin") || isSpoilt("database") || (!config.origin && isSpoilt("listen", "port"));
  if (isUnsure) throw mistakes.error();
  return { origin: originOf(config), database: config.database };
}

async function readDraft(path: string, env: Environment, mistakes: Mistakes): Promise<Draft> {
  const draft = validate(new ValueReader(await readSource(path, mistakes), env, mistakes).read(), mistakes);
  const { config } = draft;
  if (config.database && config.database !== ":memory:") config.database = beside(path, config.database);
  return draft;
}

function beside(path: string, location: string): string {
  return isUrl(location) ? location : resolve(dirname(path), location);
}

export function isUrl(location: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(location);
}
