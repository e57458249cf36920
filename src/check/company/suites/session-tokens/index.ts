import type { Suite } from "../../check.ts";
import { ASSERTION_CHECKS } from "./assertions.ts";
import { BEARER_CHECKS } from "./bearers.ts";
import { CLIENT_CHECKS } from "./clients.ts";
import { PROOF_EXCHANGE_CHECKS } from "./proof-exchanges.ts";
import { PROOF_CHECKS } from "./proofs.ts";
import { RENEWAL_CHECKS } from "./renewals.ts";
import { RESPONSE_CHECKS } from "./responses.ts";
import { SENDING_CHECKS } from "./sending.ts";
import { STANDING_CHECKS } from "./standing.ts";

export const SESSION_TOKEN_SUITES: readonly Suite[] = [
  { checks: [...RESPONSE_CHECKS, ...ASSERTION_CHECKS, ...CLIENT_CHECKS, ...RENEWAL_CHECKS] },
  { checks: [...SENDING_CHECKS, ...BEARER_CHECKS, ...STANDING_CHECKS] },
  { checks: [...PROOF_CHECKS, ...PROOF_EXCHANGE_CHECKS] },
];
