import type { Step } from "../../protocol/trace.ts";
import { ProtocolError } from "../http/errors.ts";
import type { Admission } from "../options.ts";

/** RFC 6749 §4.1.2.1 and §5.2. */
export function oauthError(step: Step, code: string, description: string): ProtocolError {
  return new ProtocolError(step, 400, code, description);
}

/** 4.1. */
export function checkMaySignIn(admission: Admission, step: Step): void {
  if (admission !== "accept")
    throw oauthError(step, "unauthorized_client", "This Agent may only work signed out here.");
}
