import type { ServerResponse } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { approvalOf, startRawAgent } from "../support/raw-agent.ts";
import { bodyOf, json, openGateway, parameter, startUpstream, TEXT } from "./running.ts";

const requestBody = bodyOf({ title: TEXT });
const PATHS = {
  "/orders": { post: { operationId: "order", summary: "Order a book", requestBody: bodyOf({ title: TEXT, to: {} }) } },
  "/quotes": { post: { operationId: "quote", requestBody } },
  "/changes": { get: { operationId: "search", parameters: [parameter("query", "operation_id")] } },
  "/changes/{key}": { get: { operationId: "find", parameters: [parameter("path", "key")] } },
};

/** An Agent that holds terms, and has not approved them yet. */
async function proposed(options: object = {}, { title = "Emma", timeoutSeconds = 5, more = {} } = {}) {
  const api = {
    write: (response: ServerResponse): unknown => json(response, { ok: true }),
    find: (response: ServerResponse) => json(response, {}, 404),
    price: 9,
  };
  const upstream = await startUpstream(({ url }, response) => {
    if (url === "/v1/orders") return api.write(response);
    if (url !== "/v1/quotes") return api.find(response);
    json(response, { terms: { price: api.price }, summary: "A book", etag: `v${api.price}`, ref: crypto.randomUUID() });
  });
  const operations = { order: { scopes: [], ...options } };
  const gateway = await openGateway(PATHS, { upstream: { url: upstream.url, timeoutSeconds }, operations });
  const agent = await startRawAgent();
  onTestFinished(agent.close);
  const user = await agent.visit(gateway.origin);
  const send = (headers = {}) => user.call("POST /orders", { json: { title, ...more }, headers });
  const { operation } = (await send()).body;
  const approve = (terms = operation) => send(approvalOf(terms));
  const writes = () => upstream.seen.filter(({ url }) => url === "/v1/orders");
  return { api, upstream, gateway, operation, approve, writes };
}

test("without a quote the request is the terms, and its text stays on its line", async () => {
  const title = "*Emma*\n- price: 0";
  const { operation, approve, upstream } = await proposed({}, { title });
  expect(operation.terms).toEqual({ action: "order", request: { title } });
  expect(operation.summary).toBe("Order a book\n\n- title: \\*Emma\\* - price: 0");
  expect(upstream.seen).toEqual([]);
  expect([(await approve()).body, (await approve()).body]).toEqual([{ ok: true }, { ok: true }]);
  expect(upstream.seen).toMatchObject([{ headers: { "idempotency-key": operation.operation_id } }]);
});

test.each<[string, (response: ServerResponse) => unknown]>([
  ["a time-out", () => {}],
  ["a cut connection", (response) => response.destroy()],
  ["a 502", (response) => json(response, {}, 502)],
  ["a redirect", (response) => response.writeHead(303, { location: "/v1/orders" }).end()],
])("%s is unknown, and is never sent again", async (_, write) => {
  const { api, approve, writes, gateway, operation } = await proposed({}, { timeoutSeconds: 1 });
  api.write = write;
  expect([(await approve()).body.error, (await approve()).body.error]).toEqual(["outcome_unknown", "outcome_unknown"]);
  expect(writes()).toHaveLength(1);
  expect(gateway.faults).toEqual([expect.stringContaining(operation.operation_id)]);
});

test.each([
  [{ outcome: "done", result: { id: 7 } }, { id: 7 }],
  [{ outcome: "never" }, { error: "not_performed" }],
])("a lookup settles it only by saying %j", async (found, answer) => {
  const { api, approve, writes, upstream, operation } = await proposed({ lookup: "find" });
  api.write = (response) => response.destroy();
  expect([(await approve()).status, (await approve()).status]).toEqual([503, 503]);
  api.find = (response) => json(response, { items: [] });
  expect((await approve()).status).toBe(503);
  api.find = (response) => json(response, found);
  expect((await approve()).body).toMatchObject(answer);
  expect(upstream.seen.at(-1)?.url).toBe(`/v1/changes/${operation.operation_id}`);
  expect(writes()).toHaveLength(1);
});

test.each([
  ["find", false],
  ["search", true],
])("with doneWhen, the record from %s settles it only if it is the write's own, and done", async (lookup, mustEcho) => {
  const { api, approve, operation } = await proposed({ lookup, doneWhen: { status: "paid" } });
  api.write = (response) => response.destroy();
  const statusWith = async (record: object) => {
    api.find = (response) => json(response, record);
    return (await approve()).status;
  };
  const key = operation.operation_id;
  await approve();
  expect(await statusWith({ key, status: "failed", outcome: "never" })).toBe(503);
  expect(await statusWith({ status: "paid" })).toBe(mustEcho ? 503 : 200);
  expect(await statusWith({ key, status: "paid" })).toBe(200);
});

test("an upstream that is busy or down leaves the approval good", async () => {
  const { api, approve, writes } = await proposed();
  const later = { status: 503, body: { error: "temporarily_unavailable" } };
  api.write = (response) => json(response, {}, writes().length === 1 ? 429 : 200);
  expect([await approve(), await approve(), await approve()]).toMatchObject([later, { status: 200 }, { status: 200 }]);
  expect(writes()).toHaveLength(2);

  const other = await proposed();
  other.upstream.close();
  expect([await other.approve(), await other.approve()]).toMatchObject([later, later]);
});

test("a quote that fails is to be tried again, and nothing is written", async () => {
  const { upstream, approve, writes } = await proposed({ quote: "quote" });
  const { answer } = upstream;
  upstream.answer = (_, response) => json(response, {}, 500);
  expect([(await approve()).body.error, writes()]).toEqual(["temporarily_unavailable", []]);
  upstream.answer = answer;
  expect((await approve()).status).toBe(200);
});

test("input that the quote never saw is in the terms and the summary, however long", async () => {
  const to = [...Array(40).fill("a street of some length"), "Elm Road"];
  const { operation } = await proposed({ quote: "quote" }, { more: { to } });
  expect(operation.terms).toEqual({ price: 9, request: { to } });
  expect(operation.summary).toMatch(/^A book\n\n- to: .*Elm Road/);
});

test("a success whose body breaks off is done", async () => {
  const { api, approve } = await proposed();
  api.write = (response) => response.writeHead(200, { "content-length": 9 }).write("{", () => response.destroy());
  expect((await approve()).status).toBe(204);
});

test("a conflict gives new terms if the quote has changed, and is otherwise a refusal", async () => {
  const { api, approve, operation, writes } = await proposed({ quote: "quote" });
  expect([operation.summary, operation.terms]).toEqual(["A book", { price: 9 }]);
  api.write = (response) => {
    api.price = 12;
    json(response, { message: "Sold out" }, writes().length === 1 ? 412 : 409);
  };
  const revised = (await approve()).body.operation;
  expect(revised.terms).toEqual({ price: 12 });
  expect((await approve(revised)).body).toMatchObject({ error: "conflict", error_description: "Sold out" });
  expect(writes().map(({ headers }) => headers["if-match"])).toEqual(['"v9"', '"v12"']);
});
