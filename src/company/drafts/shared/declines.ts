import type { Decline } from "../../actions/action.ts";
import { reasonForDecline } from "../../actions/invocation.ts";

/** Operations v1 and v2 know no declining, so it is the Company's own error, with the alternative in its message. */
export function declineAsRefusal(decline: Decline): { kind: "refused"; status: number; code: string; message: string } {
  const message = [reasonForDecline(decline), decline.alternative?.instructions].join(" ").trim();
  return { kind: "refused", status: 403, code: "approval_declined", message };
}
