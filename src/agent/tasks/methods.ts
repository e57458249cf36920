import type { Views } from "../operations/methods.ts";
import type { TaskCoverage } from "./api.ts";

export function taskMethods(_views: Views): TaskCoverage {
  return {};
}
