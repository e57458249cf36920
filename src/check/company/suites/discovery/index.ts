import type { Suite } from "../../check.ts";

export const DISCOVERY_SUITES: readonly Suite[] = [];
