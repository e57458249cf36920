import type { Views } from "../operations/methods.ts";
import type { Browsing } from "./api.ts";

export function websiteMethods(_views: Views): Browsing {
  return {};
}
