import { expect, test } from "vitest";
import { localFetch } from "../support/server.ts";
import { bodyOf, connect, json, openGateway, startUpstream, TEXT } from "./running.ts";

const deep = { type: "object", description: "x".repeat(40_000), properties: { pages: { type: "integer" } } };
const PATHS = {
  "/book": { get: { operationId: "book", responses: { 200: bodyOf({ isbn: TEXT }) } } },
  "/search": { post: { operationId: "search", requestBody: bodyOf({ deep }) } },
};

async function open() {
  const upstream = await startUpstream((_, response) => json(response, { isbn: 7 }));
  const operations = { book: { scopes: [] }, search: { scopes: [], approval: false } };
  return { upstream, gateway: await openGateway(PATHS, { upstream: { url: upstream.url }, operations }) };
}

test.each(["openapi", "mcp"] as const)("an answer is described, but not held to that, through %s", async (via) => {
  const { gateway } = await open();
  expect(await (await localFetch(`${gateway.origin}/poppy/openapi.json`)).text()).toContain('"isbn"');
  expect(await (await connect(gateway.origin, via)).call("book")).toEqual({ status: "done", result: { isbn: 7 } });
});

test("a read that fails is tried again", async () => {
  const { gateway, upstream } = await open();
  upstream.answer = (_, response) => json(response, {}, upstream.seen.length === 1 ? 500 : 200);
  expect(await (await connect(gateway.origin)).call("book")).toEqual({ status: "done", result: {} });
});

test("a part of a schema that is too large to publish is still checked", async () => {
  const { gateway, upstream } = await open();
  const shop = await connect(gateway.origin);
  for (const deep of [{ pages: "many" }, { admin: true }, { pages: 4 }]) {
    const asked = await shop.call("search", { deep });
    if (asked.status === "needs_approval") await shop.approve(asked.pending.id, { approver: "user" });
  }
  expect(upstream.seen).toMatchObject([{ body: '{"deep":{"pages":4}}' }]);
});
