import type { Suite } from "../../check.ts";

export const SESSION_SUITES: readonly Suite[] = [];
