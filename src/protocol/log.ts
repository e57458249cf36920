import { describeFault, redact } from "./redaction.ts";
import type { TraceEvent, TraceSubject } from "./trace.ts";

type Level = "debug" | "info" | "warn" | "error";

/** Such as pino's, or `console`. */
export type Logger = Record<Level, (fields: object, message: string) => void>;

export type Fields = Record<string, string | number | boolean>;

/** The options `trace` and `onError` that write steps and faults to a logger, with no secrets and no accounts. */
export function logTo(logger: Logger): {
  trace(event: TraceEvent): void;
  onError(error: unknown, about?: TraceSubject): void;
} {
  return {
    trace: (event) => logger[levelOf(event)](fieldsOf(event), redact(event.message)),
    onError(error, about = {}) {
      const fault = describeFault(error);
      logger.error({ ...subjectOf(about), fault }, fault.message);
    },
  };
}

function levelOf({ step, ok, details }: TraceEvent): Level {
  if (details?.outcome === "unknown" || (step === "request" && Number(details?.status) >= 500)) return "warn";
  return !ok || ["request", "outcome", "secret"].includes(step) ? "info" : "debug";
}

/** An event as flat fields. */
export function fieldsOf(event: TraceEvent): Fields {
  const { step, section, ok, details = {} } = event;
  const fields: Fields = { step, ...(section && { section }), ok, ...subjectOf(event) };
  for (const [name, value] of Object.entries(details)) {
    if (typeof value === "number" || typeof value === "boolean") fields[name] ??= value;
    else if (typeof value === "string" || Array.isArray(value)) fields[name] ??= redact([value].flat().join(" "));
  }
  return fields;
}

function subjectOf({ requestId, company, signIn, clientId = signIn?.clientId, sessionId }: TraceSubject): Fields {
  const named = Object.entries({ requestId, company, clientId, sessionId });
  return Object.fromEntries(named.flatMap(([name, value]) => (value === undefined ? [] : [[name, value]])));
}
