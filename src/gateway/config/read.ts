import { dirname, resolve } from "node:path";
import { messageOf } from "../../protocol/errors.ts";
import type { Api } from "../description/api.ts";
import { loadApi } from "../description/load.ts";
import type { Plan } from "../plan.ts";
import { assemblePlan } from "./assemble.ts";
import { Mistakes } from "./mistakes.ts";
import { readSource } from "./syntax.ts";
import { validate } from "./validate.ts";
import { type Environment, ValueReader } from "./values.ts";

/** Reads a configuration file. It throws one error with all of its mistakes, each with its line and fix. */
export async function readPlan(path: string, env: Environment): Promise<Plan> {
  const mistakes = new Mistakes(path);
  const draft = validate(new ValueReader(await readSource(path, mistakes), env, mistakes).read(), mistakes);
  const { config } = draft;
  const beside = (location: string): string => (isUrl(location) ? location : resolve(dirname(path), location));
  if (config.database && config.database !== ":memory:") config.database = beside(config.database);

  let api: Api | undefined;
  try {
    if (config.openapi) api = await loadApi(beside(config.openapi));
  } catch (error) {
    mistakes.add(["openapi"], messageOf(error));
  }
  return assemblePlan(draft, api, mistakes);
}

export function isUrl(location: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(location);
}
