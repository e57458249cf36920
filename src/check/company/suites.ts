import type { Suite } from "./check.ts";
import { API_SUITES } from "./suites/apis/index.ts";
import { CONVERSATION_SUITES } from "./suites/conversations/index.ts";
import { DISCOVERY_SUITES } from "./suites/discovery/index.ts";
import { DOCUMENT_SUITES } from "./suites/document/index.ts";
import { OPERATION_SUITES } from "./suites/operations/index.ts";
import { SESSION_TOKEN_SUITES } from "./suites/session-tokens/index.ts";
import { SESSION_SUITES } from "./suites/sessions/index.ts";
import { SIGN_IN_SUITES } from "./suites/sign-in/index.ts";
import { TASK_SUITES } from "./suites/tasks/index.ts";
import { WEBSITE_SUITES } from "./suites/website/index.ts";

/** Every check of a Company, in the order of a report. */
export const SUITES: readonly Suite[] = [
  ...DOCUMENT_SUITES,
  ...DISCOVERY_SUITES,
  ...SESSION_SUITES,
  ...API_SUITES,
  ...SIGN_IN_SUITES,
  ...SESSION_TOKEN_SUITES,
  ...CONVERSATION_SUITES,
  ...WEBSITE_SUITES,
  ...TASK_SUITES,
  ...OPERATION_SUITES,
];
