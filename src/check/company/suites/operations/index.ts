import type { Suite } from "../../check.ts";

export const OPERATION_SUITES: readonly Suite[] = [];
