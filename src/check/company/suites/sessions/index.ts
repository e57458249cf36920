import type { Suite } from "../../check.ts";
import { ACCEPTANCE_CHECKS } from "./acceptance.ts";
import { ACCOUNT_CHECKS } from "./accounts.ts";
import { CLIENT_CHECKS } from "./clients.ts";
import { DELEGATION_CHECKS } from "./delegations.ts";
import { JWT_CHECKS } from "./jwts.ts";
import { LIMIT_CHECKS } from "./limits.ts";
import { VERSION_CHECKS } from "./versions.ts";

/** Section 5, and the headers of 3.4. */
export const SESSION_SUITES: readonly Suite[] = [
  { checks: [...ACCEPTANCE_CHECKS, ...JWT_CHECKS, ...ACCOUNT_CHECKS] },
  { checks: [...DELEGATION_CHECKS, ...CLIENT_CHECKS, ...VERSION_CHECKS] },
  { checks: LIMIT_CHECKS, phase: "last" },
];
