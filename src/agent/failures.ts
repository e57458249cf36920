import { type ErrorCode, PapaverError } from "../protocol/errors.ts";

const OWN_FAULTS: ErrorCode[] = ["storage_unavailable", "storage_too_new", "secret_mismatch", "invalid_configuration"];

/** Whether the Company or the way to it failed. That is an outcome to report, where a fault of ours is thrown. */
export function isPeerFailure(error: unknown): error is PapaverError {
  return error instanceof PapaverError && !OWN_FAULTS.includes(error.code);
}
