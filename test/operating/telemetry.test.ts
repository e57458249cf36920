import { context, metrics, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { MeterProvider, MetricReader } from "@opentelemetry/sdk-metrics";
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from "@opentelemetry/sdk-trace";
import { Refusal } from "papaver/company";
import { withTelemetry } from "papaver/otel";
import { expect, onTestFinished, test } from "vitest";
import { CHANGE, operationIn, SATURDAY } from "../company/proposals.ts";
import { approvalOf } from "../support/raw-agent.ts";
import { signInAtShop } from "../support/shop.ts";

const ROUTE = "/poppy/api/orders/{order_id}";

class Reader extends MetricReader {
  async onForceFlush() {}
  async onShutdown() {}
}

async function observed() {
  const { shop, user } = await signInAtShop({ origin: "https://shop.example" });
  shop.company = shop.replica(withTelemetry(shop.options));
  // After the Company, as an app's imports may have it.
  const [exporter, reader] = [new InMemorySpanExporter(), new Reader()];
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  trace.setGlobalTracerProvider(new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }));
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  onTestFinished(() => {
    for (const api of [context, trace, metrics]) api.disable();
  });
  async function points(name: string) {
    const all = (await reader.collect()).resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);
    return all
      .find(({ descriptor }) => descriptor.name === name)
      ?.dataPoints.map(({ attributes, value }) => ({ ...attributes, value }));
  }
  const propose = async () => approvalOf(operationIn(await user.call(CHANGE, { json: SATURDAY })));
  const approve = (headers: Record<string, string>) => user.call(CHANGE, { json: SATURDAY, headers });
  return { shop, user, points, propose, approve, spans: () => exporter.getFinishedSpans() };
}

test("a request's span lies between the host's and an action's, with the steps as events", async () => {
  const { shop, propose, approve, spans } = await observed();
  const headers = await propose();
  const tracer = trace.getTracer("shop");
  shop.hooks.beforeEffect = () => tracer.startSpan("kitchen").end();
  await tracer.startActiveSpan("host", (span) => approve(headers).finally(() => span.end()));

  const [alone, kitchen, request, host] = spans();
  expect(alone).toMatchObject({ kind: SpanKind.SERVER, parentSpanContext: undefined });
  expect(request).toMatchObject({ name: `PATCH ${ROUTE}`, attributes: { "http.response.status_code": 200 } });
  expect(request?.events.map(({ name }) => name)).toEqual(["session", "approval", "outcome", "call"]);
  expect(request?.parentSpanContext?.spanId).toBe(host?.spanContext().spanId ?? "none");
  expect(kitchen?.parentSpanContext?.spanId).toBe(request?.spanContext().spanId ?? "none");
  expect(shop.events.at(-1)?.step).toBe("call");
});

test("an unknown outcome fails its span without secrets, and is counted once", async () => {
  const { shop, user, propose, approve, spans, points } = await observed();
  shop.hooks.afterEffect = () => Promise.reject(new Error(`Lost ${user.accessToken}`));
  shop.hooks.recover = () => ({ outcome: "unknown" });
  const headers = await propose();
  expect([(await approve(headers)).status, (await approve(headers)).status]).toEqual([503, 503]);
  expect(shop.takeFaults()).toHaveLength(1);
  expect(spans()[1]?.status.code).toBe(SpanStatusCode.ERROR);
  expect(spans()[1]?.events.map(({ name }) => name)).toContain("exception");
  expect(JSON.stringify(spans().map(({ events, attributes }) => [events, attributes]))).not.toContain(user.accessToken);

  const outcomes = async () => (await points("papaver.operations"))?.map(Object.values);
  expect(await outcomes()).toEqual([
    ["done", 0],
    ["refused", 0],
    ["unknown", 1],
  ]);
  shop.hooks.recover = undefined;
  await approve(headers);
  expect(await outcomes()).toEqual([
    ["done", 1],
    ["refused", 0],
    ["unknown", 1],
  ]);
});

test("paths and made-up errors do not multiply the series", async () => {
  const { shop, user, points } = await observed();
  for (let n = 0; n < 110; n++) {
    shop.hooks.propose = () =>
      Promise.reject(
        new Refusal(
          n.toString().replace(/\d/g, (d) => "abcdefghij"[Number(d)] ?? ""),
          "No.",
        ),
      );
    await user.call(`PATCH /orders/o${n}`, { json: SATURDAY });
    await shop.fetch(`${shop.origin}/nothing/${n}`);
  }
  expect(await points("papaver.requests")).toEqual([
    {
      "http.request.method": "PATCH",
      "http.route": ROUTE,
      "http.response.status_code": expect.any(Number),
      value: 110,
    },
    { "http.request.method": "GET", "http.response.status_code": 404, value: 110 },
  ]);
  expect(await points("papaver.request.duration")).toMatchObject([
    { value: { count: 110 } },
    { value: { count: 110 } },
  ]);
  expect(await points("papaver.refusals")).toHaveLength(101);
  expect(await points("papaver.refusals")).toContainEqual({ "papaver.step": "call", "error.type": "other", value: 10 });
});
