import { context, metrics, propagation, type Span, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import type { CompanyOptions, FoundCompany, TraceEvent } from "papaver/company";
import { fieldsOf } from "../protocol/log.ts";
import { describeFault, redact } from "../protocol/redaction.ts";
import type { TraceSubject } from "../protocol/trace.ts";
import { measureWith } from "./metrics.ts";

const SCOPE = "papaver";

type Observed = Pick<CompanyOptions, "trace" | "onError" | "around">;
type Around = NonNullable<Observed["around"]>;

/** The spans of the requests in flight, by their IDs. A host need not have a context manager. */
const spans = new Map<string | undefined, Span>();
/** One for each provider, so that all Companies share its bounds. The SDK may start after they are made. */
const measures = new WeakMap<object, (event: TraceEvent) => void>();

/** A Company's options, with spans and metrics for the OpenTelemetry SDK that you have registered. */
export function withTelemetry<SiteRequest = Request>(options: CompanyOptions<SiteRequest>): CompanyOptions<SiteRequest>;
/** The same, for what `find` gives to `createCompanies`. */
export function withTelemetry<SiteRequest = Request>(options: FoundCompany<SiteRequest>): FoundCompany<SiteRequest>;
export function withTelemetry(options: Observed): Observed {
  const { around } = options;
  const observed: Observed = {
    around: (request, answer) => inSpan(request, () => around?.(request, answer) ?? answer()),
    trace(event) {
      measure(event);
      record(event);
      return options.trace?.(event);
    },
    onError(error, about) {
      const { type, message, stack } = describeFault(error);
      spanOf(about)?.recordException({ name: type, message, ...(stack && { stack }) });
      return options.onError ? options.onError(error, about) : console.error(error);
    },
  };
  return { ...options, ...observed };
}

const inSpan: Around = ({ id, method, route, headers }, answer) => {
  const isNested = trace.getActiveSpan() !== undefined;
  const parent = isNested ? context.active() : propagation.extract(context.active(), Object.fromEntries(headers));
  const attributes = { "http.request.method": method, ...(route && { "http.route": route }), "papaver.request_id": id };
  const how = { kind: isNested ? SpanKind.INTERNAL : SpanKind.SERVER, attributes };
  return trace.getTracer(SCOPE).startActiveSpan(route ? `${method} ${route}` : method, how, parent, async (span) => {
    spans.set(id, span);
    try {
      return await answer();
    } finally {
      spans.delete(id);
      span.end();
    }
  });
};

function measure(event: TraceEvent): void {
  const provider = metrics.getMeterProvider();
  const count = measures.get(provider) ?? measureWith(provider.getMeter(SCOPE));
  measures.set(provider, count);
  count(event);
}

function record(event: TraceEvent): void {
  const span = spanOf(event);
  if (!span) return;
  const fields = fieldsOf(event);
  if (event.step !== "request") return void span.addEvent(event.step, { ...fields, message: redact(event.message) });
  const { status, company, clientId } = fields;
  span.setAttributes({ "http.response.status_code": status, "papaver.company": company });
  if (clientId) span.setAttribute("papaver.client_id", clientId);
  if (Number(status) >= 500) span.setStatus({ code: SpanStatusCode.ERROR });
}

/** What happens outside `fetch`, as in `verify` or `maintain`, goes to the host's own span. */
function spanOf({ requestId }: TraceSubject = {}): Span | undefined {
  const span = spans.get(requestId) ?? trace.getActiveSpan();
  return span?.isRecording() ? span : undefined;
}
