import type { Suite } from "../../check.ts";
import { EXCLUDED } from "./excluded.ts";
import { FEEDBACK } from "./feedback.ts";
import { SKILLS } from "./skills.ts";

export const TASK_SUITES: readonly Suite[] = [{ checks: [...EXCLUDED, ...FEEDBACK, ...SKILLS] }];
