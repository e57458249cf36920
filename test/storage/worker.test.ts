import { fileURLToPath } from "node:url";
import type { Miniflare } from "miniflare";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startWorker } from "../support/databases.ts";
import { type RawAgent, startRawAgent } from "../support/raw-agent.ts";

const ORIGIN = "https://shop.example";
let miniflare: Miniflare;
let agent: RawAgent;

async function bundle() {
  const result = await build({
    configFile: false,
    logLevel: "error",
    ssr: {
      target: "webworker",
      noExternal: true,
      resolve: { conditions: ["papaver-source", "workerd", "worker", "browser"] },
    },
    build: { ssr: fileURLToPath(new URL("fixtures/worker.ts", import.meta.url)), write: false },
  });
  const [chunk] = "output" in result ? result.output : [];
  expect(chunk).toMatchObject({ imports: [], dynamicImports: [] });
  return chunk?.code ?? "";
}

async function fetchFromWorker(url: string | URL, init?: RequestInit) {
  const { method, headers } = new Request(url, init);
  const body = init?.body ? String(init.body) : undefined;
  const response = await miniflare.dispatchFetch(url, { method, headers: [...headers], body, redirect: "manual" });
  return response as unknown as Response;
}

beforeAll(async () => {
  agent = await startRawAgent({ origin: "https://agent.example", fetch: fetchFromWorker });
  // Every request that the Worker makes is answered here, and none leaves the machine.
  miniflare = startWorker(await bundle(), ["DB"], { outboundService: (request: Request) => agent.answer(request) });
});
afterAll(() => miniflare?.dispose());

test("the Worker has none of Node's globals", async () => {
  expect(await (await fetchFromWorker(`${ORIGIN}/globals`)).json()).toEqual(["undefined", "undefined"]);
});

test("a Company in a Worker serves discovery, and a burst of first requests on an empty D1", async () => {
  const user = await agent.visit(ORIGIN);
  expect(user.company.poppy.organization.domain).toBe("shop.example");
  const request = await user.prepare("GET /menu");
  const replies = await Promise.all(Array.from({ length: 6 }, () => user.send(request)));
  expect(replies.map(({ body }) => body.error ?? body[0]).sort()).toEqual([
    ...Array(5).fill("invalid_session"),
    "ramen",
  ]);
});

test("a Company in a Worker signs in, refreshes, and performs an approved operation once", async () => {
  const user = await agent.visit(ORIGIN);
  await user.signIn();
  expect((await user.refresh()).status).toBe(200);
  const { operation_id, revision } = (await user.call("POST /orders", { json: {} })).body.operation;
  const headers = { "poppy-approval": `operation_id="${operation_id}", revision="${revision}", approver="user"` };
  for (const _ of [1, 2]) {
    expect((await user.call("POST /orders", { json: {}, headers })).body).toEqual({ account: "customer", number: 1 });
  }
});
