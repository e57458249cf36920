import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync, zstdCompressSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { Network } from "../../src/net/network.ts";
import { UrlPolicy } from "../../src/net/policy.ts";
import { isPlainRead } from "../../src/net/sendable.ts";
import { createTransport } from "../../src/net/transport.node.ts";
import { BUDGET, localNetwork, recordingSockets, startPeer } from "./peers.ts";

/** Makes a request directly and then through `fetch`, and gives what came of it, which must be the same. */
async function bothWays(answer: (response: ServerResponse) => void, path = "/", headers = {}) {
  const seen: unknown[] = [];
  const origin = await startPeer((request, response) => {
    seen.push([request.url, request.headers]);
    response.sendDate = false;
    answer(response);
  });
  const direct = localNetwork();
  const transport = createTransport(direct.policy);
  onTestFinished(transport.close);
  const outcomes = [];
  for (const network of [direct, new Network(new URL("http://own.localhost"), { dangerouslyFetch: transport.send })]) {
    const outcome = network.send({ url: origin + path, headers }, BUDGET).then(
      (reply) => ({ ...reply, headers: [...reply.headers] }),
      ({ code }) => ({ code }),
    );
    outcomes.push(await outcome);
  }
  expect(seen).toHaveLength(2);
  expect([seen[0], outcomes[0]]).toEqual([seen[1], outcomes[1]]);
  return outcomes[0];
}

test.each([
  ["/a b/é?q=1#part", {}],
  ["/a?#part", { Accept: "text/html", "User-Agent": "ours", "accept-encoding": "br", "x-empty": "" }],
  ["//a", { host: "other.localhost", "if-none-match": '"1"' }],
])("the peer gets the same request for %s with %j", async (path, headers) => {
  expect(await bothWays((response) => response.end("ok"), path, headers)).toMatchObject({ text: "ok" });
});

const CODINGS = [
  ["gzip", gzipSync],
  ["X-Gzip", gzipSync],
  ["deflate", deflateSync],
  ["deflate", deflateRawSync],
  ["br", brotliCompressSync],
  ["zstd", zstdCompressSync],
  ["gzip, br", (text: string) => brotliCompressSync(gzipSync(text))],
  ["gzip, unknown", (text: string) => text],
] as const;

const encoded = (coding: string, body: string | Buffer) => (response: ServerResponse) =>
  response.writeHead(200, { "content-encoding": coding }).end(body);

test.each(CODINGS)("the limit is exact for what %s becomes", async (coding, encode) => {
  const text = "a".repeat(BUDGET.maxBytes);
  expect(await bothWays(encoded(coding, encode(text)))).toMatchObject({ text });
  expect(await bothWays(encoded(coding, encode(`${text}a`)))).toEqual({ code: "response_too_large" });
});

test.each([
  ["nothing", encoded("gzip", ""), { text: "" }],
  ["a stream without its ending", encoded("gzip", gzipSync("abc").subarray(0, -8)), { text: "abc" }],
  ["what is not gzip", encoded("gzip", "plain text"), { code: "connection_lost" }],
  ["six codings", encoded("br,br,br,br,br,br", "a"), { code: "connection_lost" }],
])("%s in a compressed answer", async (_, answer, outcome) => {
  expect(await bothWays(answer)).toMatchObject(outcome);
});

test.each([
  ["204 No Content\r\nconnection: close\r\n\r\n", { status: 204, text: "" }],
  ["205 Reset\r\ncontent-length: 2\r\n\r\nab", { status: 205, text: "" }],
  ["304 Not Modified\r\ncontent-length: 9999\r\n\r\n", { status: 304, text: "" }],
  ["302 Found\r\nlocation: /b\r\ncontent-length: 0\r\n\r\n", { status: 302 }],
  ["103 Hints\r\nlink: a\r\n\r\nHTTP/1.1 200 OK\r\ncontent-length: 1\r\n\r\na", { headers: [["content-length", "1"]] }],
  ["200 OK\r\nset-cookie: a\r\nset-cookie: b\r\nx: é\r\nx: 2 \r\nconstructor: c\r\n\r\nab", { text: "ab" }],
  ["200 OK\r\ncontent-length: 9\r\n\r\n{}", { code: "connection_lost" }],
])("%j is read alike", async (bytes, outcome) => {
  expect(await bothWays((response) => response.socket?.end(`HTTP/1.1 ${bytes}`))).toMatchObject(outcome);
});

test("a read that runs out of time closes its connection", async () => {
  const closed = Promise.withResolvers();
  const url = await startPeer((_, response) => closed.resolve(once(response, "close")));
  await expect(localNetwork().send({ url }, { ...BUDGET, timeoutMs: 500 })).rejects.toThrow("within 500 ms");
  await closed.promise;
});

test("a 205 whose body never comes does not keep its connection", async () => {
  const closed = Promise.withResolvers();
  const url = await startPeer(({ socket }) => {
    closed.resolve(once(socket, "close"));
    socket.write("HTTP/1.1 205 Reset\r\ncontent-length: 2\r\n\r\n");
  });
  expect(await localNetwork().send({ url }, BUDGET)).toMatchObject({ status: 205, text: "" });
  await closed.promise;
});

test("a read dials no private address", async () => {
  const { sockets, resolved, dialled } = recordingSockets(["10.0.0.7"]);
  const transport = createTransport(new UrlPolicy(new URL("https://own.example")), sockets);
  onTestFinished(transport.close);
  const read = { url: new URL("https://peer.example"), headers: {}, maxBytes: 1, signal: new AbortController().signal };
  await expect(transport.read?.(read)).rejects.toMatchObject({ code: "url_refused" });
  expect([resolved, dialled]).toEqual([["peer.example"], []]);
});

test("a port that fetch may refuse is left to it", () => {
  const isPlain = (port: number) => isPlainRead(new URL(`https://a.example:${port}`), { method: "GET", headers: {} });
  expect([25, 6667, 10_080, 443, 10_081].map(isPlain)).toEqual([false, false, false, true, true]);
});
