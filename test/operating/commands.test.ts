import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isWindows, papaver, runLab, temporaryFolder } from "../cli/process.ts";
import { Chat, eventually, gate } from "../conversations/support.ts";
import { bodyOf, freePort, json, startUpstream, TEXT, writeDescription } from "../gateway/running.ts";
import { approvalOf, startRawAgent } from "../support/raw-agent.ts";
import { localFetch, serve } from "../support/server.ts";

const entriesOf = (stderr: string) =>
  stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function visit(origin: string) {
  const agent = await startRawAgent();
  onTestFinished(agent.close);
  return agent.visit(origin);
}

test.skipIf(isWindows)(
  "on SIGTERM the gateway stops being ready, finishes an operation, and flushes its telemetry",
  async () => {
    const exported: Record<string, string> = {};
    const collector = await serve("collector", async (request) => {
      const { pathname } = new URL(request.url);
      exported[pathname] = (exported[pathname] ?? "") + Buffer.from(await request.arrayBuffer()).toString("latin1");
      return new Response(null);
    });
    onTestFinished(collector.close);
    const api = gate();
    const upstream = await startUpstream((_, response) => api.pass().then(() => json(response, { ok: true })));
    const [home, origin] = [temporaryFolder(), `http://books.localhost:${await freePort()}`];
    const openapi = writeDescription({
      "/orders": { post: { operationId: "order", requestBody: bodyOf({ title: TEXT }) } },
    });
    const file = join(home, "gateway.json");
    writeFileSync(
      file,
      JSON.stringify({ openapi, origin, upstream: { url: upstream.url }, operations: { order: { scopes: [] } } }),
    );
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.port}` };
    const gateway = papaver(["gateway", "--config", file, "--drain", "1"], { home, env });
    await gateway.printed("Ctrl+C");
    const probe = async (path: string) => (await localFetch(origin + path)).status;
    expect(await probe("/readyz")).toBe(200);

    const user = await visit(origin);
    const send = (headers = {}) => user.call("POST /orders", { json: { title: "Emma" }, headers });
    const traceparent = `00-${Buffer.from("the-proxys-trace").toString("hex")}-0123456789abcdef-01`;
    const approved = send({ ...approvalOf((await send()).body.operation), traceparent });
    await api.reached;
    const ended = gateway.stop();
    await eventually(async () => expect([await probe("/readyz"), await probe("/healthz")]).toEqual([503, 200]));
    await eventually(() => expect(probe("/healthz")).rejects.toThrow());
    api.open();
    expect((await approved).body).toEqual({ ok: true });

    const { status, stderr } = await ended;
    expect(status).toBe(0);
    expect(entriesOf(stderr).slice(-4)).toMatchObject([
      { level: "info", msg: "Shutting down" },
      { outcome: "done", action: "order" },
      { method: "POST", route: "/poppy/api/orders", status: 200 },
      { msg: "Stopped" },
    ]);
    for (const text of ["papaver-gateway", "POST /poppy/api/orders", "the-proxys-trace"])
      expect(exported["/v1/traces"]).toContain(text);
    expect(exported["/v1/metrics"]).toContain("papaver.operations");
  },
);

test.skipIf(isWindows)("the lab is ready on every host, logs when asked, and ends a stream cleanly", async () => {
  const lab = await runLab([], { env: { PAPAVER_LOG: "info" } });
  for (const origin of [lab.playground, lab.store]) expect((await localFetch(`${origin}/readyz`)).status).toBe(200);
  const chat = new Chat(await visit(lab.store));
  await chat.ask("Hello");
  const line = `GET ${chat.endpoint}/${chat.id}/events`;
  const [url, init] = await chat.user.prepare(line, { headers: { accept: "text/event-stream" } });
  const { host, pathname } = new URL(url);
  const headers = { host, ...Object.fromEntries(new Headers(init.headers)) };
  const [stream] = await once(get({ host: "127.0.0.1", port: lab.port, path: pathname, headers }), "response");
  // It rejects if the connection is cut before the last chunk.
  const read = stream.toArray();
  const { status, stderr } = await lab.stop();
  expect((await read).join("")).toContain("Hello");
  expect(status).toBe(0);
  expect(entriesOf(stderr)).toContainEqual(
    expect.objectContaining({ step: "request", company: new URL(lab.store).host }),
  );
});

test("an unknown level is wrong usage", async () => {
  const { status, stderr } = await papaver(["lab", "--port", "0"], { env: { PAPAVER_LOG: "loud" } }).ended;
  expect([status, stderr]).toEqual([2, expect.stringContaining("PAPAVER_LOG")]);
});
