import type { Suite } from "../../check.ts";
import { APPROVING } from "./approving.ts";
import { THROUGH_MCP } from "./mcp.ts";
import { AT_MOST_ONCE } from "./once.ts";
import { OWNERSHIP } from "./ownership.ts";
import { PROPOSING } from "./proposing.ts";
import { TRACKING } from "./tracking.ts";

/** One suite, since each check starts from the count that the one before it left. */
export const OPERATION_SUITES: readonly Suite[] = [
  { phase: "alone", checks: [...PROPOSING, ...APPROVING, ...AT_MOST_ONCE, ...OWNERSHIP, ...THROUGH_MCP, ...TRACKING] },
];
