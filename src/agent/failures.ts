import { isOwnFault, PapaverError } from "../protocol/errors.ts";

/** Whether the Company or the way to it failed. That is an outcome to report, where a fault of ours is thrown. */
export function isPeerFailure(error: unknown): error is PapaverError {
  return error instanceof PapaverError && !isOwnFault(error);
}
