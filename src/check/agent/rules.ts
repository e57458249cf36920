import type { Rule } from "../rules.ts";
import { VERSIONS } from "../versions.ts";
import { CLIENT } from "./suites/client.ts";
import { CONVERSATIONS } from "./suites/conversations.ts";
import { DELEGATION } from "./suites/delegation.ts";
import { DISCOVERY } from "./suites/discovery.ts";
import { LISTED_VERSIONS } from "./suites/listed-versions.ts";
import { OPERATIONS } from "./suites/operations.ts";
import { SESSION_JWT } from "./suites/session-jwt.ts";
import { SESSION_TOKENS } from "./suites/session-tokens.ts";
import { SETBACKS } from "./suites/setbacks.ts";
import { SIGN_INS } from "./suites/sign-in.ts";
import { TOKENS } from "./suites/tokens.ts";
import { USER_IDS } from "./suites/users.ts";
import { VERSION_HEADERS } from "./suites/versions.ts";
import type { AgentCheck } from "./trial.ts";

export const AGENT_CHECKS: readonly AgentCheck[] = [
  ...DISCOVERY,
  ...LISTED_VERSIONS,
  ...CLIENT,
  ...SESSION_JWT,
  ...DELEGATION,
  ...SESSION_TOKENS,
  ...USER_IDS,
  ...VERSION_HEADERS,
  ...SETBACKS,
  ...SIGN_INS,
  ...TOKENS,
  ...OPERATIONS,
  ...CONVERSATIONS,
];

/** About the run itself, and part of every report. Without it an Agent that does nothing would have no finding. */
export const FINISHES: Rule = {
  id: "agent-run.finishes",
  title: "It takes the tasks to their last step",
  level: "error",
  requirements: [],
  versions: VERSIONS,
  fix: "Take every step in order, and go on after one that fails. The last step of a task shows that the Agent still works.",
};

/** Every rule that `checkAgent` judges. */
export const AGENT_RULES: readonly Rule[] = [FINISHES, ...AGENT_CHECKS];
