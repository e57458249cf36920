import type { Suite } from "../../check.ts";

export const DOCUMENT_SUITES: readonly Suite[] = [];
