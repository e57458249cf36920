import type { Suite } from "../../check.ts";

export const SIGN_IN_SUITES: readonly Suite[] = [];
