import { VERSIONS, type Version } from "../../../versions.ts";
import type { Check } from "../../check.ts";

/** Those that report a conversation's state in `status`. */
export const STATUS_VERSIONS: readonly Version[] = ["0.3", "0.2", "0.1"];

/** Unless it says otherwise, a check is an error and holds in every version. */
export function must(check: Omit<Check, "level" | "versions"> & Partial<Check>): Check {
  return { level: "error", versions: VERSIONS, ...check };
}
