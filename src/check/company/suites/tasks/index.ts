import type { Suite } from "../../check.ts";

export const TASK_SUITES: readonly Suite[] = [];
