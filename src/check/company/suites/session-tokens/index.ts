import type { Suite } from "../../check.ts";

export const SESSION_TOKEN_SUITES: readonly Suite[] = [];
