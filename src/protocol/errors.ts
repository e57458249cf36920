/** Every `code` that a {@link PapaverError} can have. */
export type ErrorCode =
  | "invalid_configuration"
  | "invalid_argument"
  | "storage_unavailable"
  | "storage_too_new"
  | "secret_mismatch"
  | "url_refused"
  | "unreachable"
  | "connection_lost"
  | "response_too_large"
  | "invalid_response"
  | "not_a_company"
  | "discovery_failed"
  | "version_unsupported"
  | "unknown_tool"
  | "unknown_approval"
  | "sign_in_unavailable"
  | "sign_in_failed"
  | "oauth_error"
  | "unstable_terms"
  | "invalid_output"
  | "operation_unsettled"
  | "outcome_conflict";

/** A fault. Branch on `code`; the message is for people and may change. */
export class PapaverError extends Error {
  override readonly name: string = "PapaverError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is PapaverError {
  return error instanceof PapaverError && codes.includes(error.code);
}

/** Whether the fault is on this side, in the storage or the configuration, and so no peer's doing. */
export function isOwnFault(error: unknown): boolean {
  return hasCode(error, "storage_unavailable", "storage_too_new", "secret_mismatch", "invalid_configuration");
}

export function misconfigured(message: string): PapaverError {
  return new PapaverError("invalid_configuration", message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
