import type { Suite } from "../../check.ts";

export const CONVERSATION_SUITES: readonly Suite[] = [];
