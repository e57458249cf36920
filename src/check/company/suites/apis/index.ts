import type { Suite } from "../../check.ts";

export const API_SUITES: readonly Suite[] = [];
