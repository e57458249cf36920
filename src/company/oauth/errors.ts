import type { Step } from "../../protocol/trace.ts";
import { ProtocolError } from "../http/errors.ts";

/** RFC 6749 §4.1.2.1 and §5.2. */
export function oauthError(step: Step, code: string, description: string): ProtocolError {
  return new ProtocolError(step, 400, code, description);
}
