import { misconfigured } from "../../protocol/errors.ts";
import { SECOND } from "../../protocol/time.ts";
import { type CheckLimits, DEFAULT_LIMITS, type RunLimits } from "./options.ts";

/** A timer that is set for longer fires at once. */
const MAX_LIMIT = 2 ** 31 - 1;

export function readLimits(given: Partial<CheckLimits> = {}): RunLimits {
  const maxRequests = given.requests ?? DEFAULT_LIMITS.maxRequests;
  if (!Number.isInteger(maxRequests) || maxRequests < 1 || maxRequests > MAX_LIMIT)
    throw misconfigured(`limits.requests must be a whole number from 1 to ${MAX_LIMIT}.`);
  const inMs = (name: "requestSeconds" | "runSeconds", usual: number): number => {
    const seconds = given[name] ?? usual / SECOND;
    if (typeof seconds === "number" && seconds > 0 && seconds * SECOND <= MAX_LIMIT) return Math.ceil(seconds * SECOND);
    throw misconfigured(`limits.${name} must be a number above 0 and up to ${Math.floor(MAX_LIMIT / SECOND)}.`);
  };
  const { timeoutMs, durationMs } = DEFAULT_LIMITS;
  return { maxRequests, timeoutMs: inMs("requestSeconds", timeoutMs), durationMs: inMs("runSeconds", durationMs) };
}
