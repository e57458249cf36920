import { type CompanyOptions, logTo } from "papaver/company";
import { type Logger, pino } from "pino";
import { describeFault } from "../protocol/redaction.ts";

/** How a command that runs a server reports on itself. */
export interface Observing {
  log: Logger;
  onError(error: unknown): void;
  /** Adds the log, and any telemetry, to a Company's options. */
  observe(options: CompanyOptions): CompanyOptions;
  /** Sends the telemetry that is still held. */
  flush(): Promise<void>;
}

export async function startObserving(service: string, level: string): Promise<Observing> {
  const formatters = { level: (label: string) => ({ level: label }) };
  const log = pino({ level, formatters, timestamp: pino.stdTimeFunctions.isoTime }, process.stderr);
  const { trace, onError } = logTo(log);
  const withLog = (options: CompanyOptions): CompanyOptions => ({
    ...options,
    trace(event) {
      trace(event);
      options.trace?.(event);
    },
  });
  const signals = exportedSignals(process.env);
  if (signals.length === 0) return { log, onError, observe: withLog, flush: async () => {} };

  const { startExporting, withTelemetry } = await import("./telemetry.ts");
  const flush = startExporting(service, signals, (error) => {
    log.warn({ fault: describeFault(error) }, "Telemetry could not be exported");
  });
  return { log, onError, observe: (options) => withTelemetry(withLog(options)), flush };
}

/** Only those with an endpoint, since an exporter would otherwise try one on this machine. */
function exportedSignals(env: NodeJS.ProcessEnv): string[] {
  if (env.OTEL_SDK_DISABLED?.toLowerCase() === "true") return [];
  return ["TRACES", "METRICS"].filter(
    (signal) =>
      (env[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`]?.trim() || env.OTEL_EXPORTER_OTLP_ENDPOINT?.trim()) &&
      env[`OTEL_${signal}_EXPORTER`] !== "none",
  );
}
