import type { Suite } from "../../check.ts";

export const WEBSITE_SUITES: readonly Suite[] = [];
