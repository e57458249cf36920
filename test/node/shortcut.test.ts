import { once } from "node:events";
import { connect, createServer } from "node:http2";
import { text } from "node:stream/consumers";
import express from "express";
import { handler } from "papaver/node";
import { expect, onTestFinished, test, vi } from "vitest";
import { NodeRequest } from "../../src/node/incoming.ts";
import { localFetch } from "../support/server.ts";
import { mountShop } from "./support.ts";

const wrapped = (company) => ({ ...company, fetch: vi.fn(company.fetch) });

test("a Company answers alike through a fetch of the site's own, which is never passed over", async () => {
  const role = {};
  const shops = [
    await mountShop(handler),
    await mountShop((company) => handler(Object.assign(role, wrapped(company)))),
  ];
  const [direct, through] = await Promise.all(
    shops.map(async ({ user }) => {
      const answers = [];
      for (const [line, body] of [["GET /menu"], ["POST /notes", '{"text":"🍜"}'], ["POST /notes", "{"], ["GET /no"]]) {
        const response = await localFetch(...(await user.prepare(line, { body })));
        const named = ["content-type", "cache-control", "x-content-type-options"].map((it) => response.headers.get(it));
        answers.push([response.status, named, await response.text()]);
      }
      return answers;
    }),
  );
  expect(direct.map(([status]) => status)).toEqual([200, 200, 400, 404]);
  expect(through).toEqual(direct);
  expect(role.fetch.mock.calls.filter(([request]) => request.method === "POST")).toHaveLength(2);
});

test("around is given web Headers and a web Response, and may change the answer", async () => {
  const around = async ({ headers }, answer) => {
    const response = await answer();
    response.headers.set("x-seen", `${headers instanceof Headers} ${headers.get("Poppy-Version")}`);
    return response;
  };
  const { user } = await mountShop(handler, { around });
  expect((await localFetch(...(await user.prepare("GET /menu")))).headers.get("x-seen")).toBe("true 1.0");
});

test("an answer keeps the site's headers, but for those that it sets itself", async () => {
  const own = (_, res, next) => {
    res.set({ "x-site": "a", "cache-control": "public" });
    next();
  };
  const { user } = await mountShop((company) => express().use(own, handler(company)));
  const { headers } = await localFetch(...(await user.prepare("GET /menu")));
  expect([headers.get("x-site"), headers.get("cache-control")]).toEqual(["a", "no-store"]);
});

test.each([
  { "x-forwarded-for": "1.1.1.1", "X-Forwarded-For": "2.2.2.2", Authorization: "Bearer a" },
  { "x-forwarded-for": ["1.1.1.1", "2.2.2.2"], authorization: "Bearer a", dpop: undefined },
])("headers that middleware left as %j are read as a web Request's", (given) => {
  const { headers } = new NodeRequest({ headers: given }, undefined, { state: "none" });
  const names = ["x-forwarded-for", "authorization", "dpop"];
  expect(names.map((name) => headers.get(name))).toEqual(["1.1.1.1, 2.2.2.2", "Bearer a", null]);
});

async function overHttp2(listener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const client = connect(`http://127.0.0.1:${server.address().port}`);
  onTestFinished(() => {
    client.destroy();
    server.close();
  });
  return { server, client };
}

test("it answers over HTTP/2", async () => {
  const { shop, user } = await mountShop(handler);
  const { client } = await overHttp2(handler(shop.company));
  for (const [line, body] of [["GET /menu"], ["POST /notes", '{"text":"a"}']]) {
    const [url, { method, headers }] = await user.prepare(line, { body });
    const head = { ...Object.fromEntries(new Headers(headers)), ":method": method, ":path": new URL(url).pathname };
    const stream = client.request(head, { endStream: false }).end(body);
    expect((await once(stream, "response"))[0][":status"]).toBe(200);
    expect(JSON.parse(await text(stream))).toBeTruthy();
  }
});

test("a signal that is first asked for after the client has left is aborted, and only headers are headers", async () => {
  const { server, client } = await overHttp2(undefined);
  const stream = client.request({ "x-a": "1" });
  const [req, res] = await once(server, "request");
  const request = new NodeRequest(req, res, { state: "none" });
  expect([...request.headers]).toEqual([["x-a", "1"]]);
  expect(["X-A", ":path", "constructor"].map((name) => request.headers.get(name))).toEqual(["1", null, null]);
  stream.destroy();
  await once(res, "close");
  expect(request.signal.aborted).toBe(true);
});
