import type { Step } from "../traces/log.ts";

export const SAMPLE_REQUEST = "Move my delivery to Saturday and add a side of gyoza.";

const STEPS: [Step["step"], section: string, message: string][] = [
  ["discovery", "3", "The Agent reads poppy.json"],
  ["issuer", "3.2", "The issuer vouches for the domain"],
  ["session", "5.3", "A Session starts, signed out"],
  ["consent", "4.2", "The customer allows orders:read and orders:write"],
  ["code", "4.2", "The Agent redeems its code for tokens"],
  ["call", "7", "my_orders finds the delivery"],
  ["proposal", "Operations 4", "change_order answers with exact terms"],
  ["approval", "Operations 6", "The User approves that revision"],
  ["outcome", "Operations 7", "The order changes, once"],
];

/** The main steps of that request at the noodle bar. A test holds their order and sections to a real run. */
export const SAMPLE_STEPS: Step[] = STEPS.map(([step, section, message]) => ({ step, section, ok: true, message }));
