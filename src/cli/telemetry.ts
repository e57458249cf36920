import { context, metrics, propagation, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { setGlobalErrorHandler, W3CTraceContextPropagator } from "@opentelemetry/core";
import { OTLPMetricExporter } from "@opentelemetry/exporter-metrics-otlp-proto";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { defaultResource, detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import { MeterProvider, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BatchSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { SECOND, within } from "../protocol/time.ts";

export { withTelemetry } from "papaver/otel";

const FLUSH_TIME = 2 * SECOND;

/** Exports over OTLP to wherever the standard variables say. Gives the function that flushes and stops. */
export function startExporting(
  service: string,
  signals: readonly string[],
  onError: (error: unknown) => void,
): () => Promise<void> {
  // Without an ID of its own, each replica's counters would overwrite the others'.
  const own = resourceFromAttributes({ "service.name": service, "service.instance.id": crypto.randomUUID() });
  const resource = defaultResource()
    .merge(own)
    .merge(detectResources({ detectors: [envDetector] }));
  const spanProcessors = signals.includes("TRACES")
    ? [new BatchSpanProcessor({ exporter: new OTLPTraceExporter() })]
    : [];
  const readers = signals.includes("METRICS")
    ? [new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter() })]
    : [];
  const [tracing, metering] = [
    new TracerProvider({ resource, spanProcessors }),
    new MeterProvider({ resource, readers }),
  ];
  setGlobalErrorHandler(onError);
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  propagation.setGlobalPropagator(new W3CTraceContextPropagator());
  trace.setGlobalTracerProvider(tracing);
  metrics.setGlobalMeterProvider(metering);
  return async () => {
    await within(FLUSH_TIME, Promise.all([tracing, metering].map((provider) => provider.shutdown().catch(onError))));
  };
}
