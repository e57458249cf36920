import type { Meter } from "@opentelemetry/api";
import { SECOND } from "../protocol/time.ts";
import type { TraceEvent } from "../protocol/trace.ts";

/** In seconds. The last ones are for held reads and slow operations. */
const BUCKETS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];
/** An action makes up its own error codes, and could take them from anywhere. */
const MAX_ERRORS = 100;
const ERROR = /^[a-z][a-z_]{0,39}$/;

/** Counts a Company's events. No attribute names a Company, an Agent or anything else without bound. */
export function measureWith(meter: Meter): (event: TraceEvent) => void {
  const requests = meter.createCounter("papaver.requests", { unit: "{request}", description: "Requests answered" });
  const duration = meter.createHistogram("papaver.request.duration", {
    unit: "s",
    description: "Time until a response begins",
    advice: { explicitBucketBoundaries: BUCKETS },
  });
  const refusals = meter.createCounter("papaver.refusals", { unit: "{refusal}", description: "Steps refused" });
  const operations = meter.createCounter("papaver.operations", {
    unit: "{operation}",
    description: "Approved operations that were done, were refused or became unknown",
  });
  // A series that begins at 1 shows no increase, and the first unknown outcome must raise an alert.
  for (const outcome of ["done", "refused", "unknown"]) operations.add(0, { "papaver.outcome": outcome });

  const errors = new Set<string>();
  function bounded(error: unknown): string {
    if (typeof error !== "string") return "none";
    if (errors.size < MAX_ERRORS && ERROR.test(error)) errors.add(error);
    return errors.has(error) ? error : "other";
  }

  return ({ step, ok, details = {} }) => {
    if (step === "request") {
      const attributes = {
        "http.request.method": String(details.method),
        ...(typeof details.route === "string" && { "http.route": details.route }),
        "http.response.status_code": Number(details.status),
      };
      requests.add(1, attributes);
      duration.record(Number(details.durationMs) / SECOND, attributes);
    } else if (typeof details.outcome === "string") operations.add(1, { "papaver.outcome": details.outcome });
    else if (!ok) refusals.add(1, { "papaver.step": step, "error.type": bounded(details.error) });
  };
}
