import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, test, vi } from "vitest";
import { documentIn } from "../../src/net/network.ts";
import { BUDGET, listen, localNetwork, startPeer } from "./peers.ts";

const tooLarge = { code: "response_too_large", message: expect.stringContaining("1000 bytes (limit testBytes)") };

test("sends method, headers and body, and gives the whole answer", async () => {
  const url = await startPeer(async (request, response) => {
    response.writeHead(201, { "x-seen": `${request.method} ${request.headers.authorization}` });
    response.end(await text(request));
  });
  const reply = await localNetwork().send(
    { url, method: "PATCH", headers: { authorization: "a" }, body: "🍜" },
    BUDGET,
  );
  expect([reply.status, reply.headers.get("x-seen"), reply.text]).toEqual([201, "PATCH a", "🍜"]);
  expect(reply.headers).toBeInstanceOf(Headers);
});

test.each([301, 302, 303, 307, 308, 401, 503])("a %i is given as it is, after one request", async (status) => {
  const peer = vi.fn((_, response: ServerResponse) => {
    response.writeHead(status, { location: "/elsewhere", "www-authenticate": 'Basic realm="a"' }).end("why");
  });
  const reply = await localNetwork().send({ url: await startPeer(peer), method: "POST", body: "token" }, BUDGET);
  expect([reply.status, reply.headers.get("location"), reply.text]).toEqual([status, "/elsewhere", "why"]);
  expect(peer).toHaveBeenCalledOnce();
});

describe("size", () => {
  test.each(["content-length", "transfer-encoding"])("the limit is exact with %s", async (framing) => {
    const origin = await startPeer((request, response) => {
      const size = Number(request.url?.slice(1));
      response.writeHead(200, { [framing]: framing === "content-length" ? size : "chunked" }).end("a".repeat(size));
    });
    const network = localNetwork();
    expect((await network.send({ url: `${origin}/1000` }, BUDGET)).text).toHaveLength(1000);
    await expect(network.send({ url: `${origin}/1001` }, BUDGET)).rejects.toMatchObject(tooLarge);
  });

  test.each([
    [
      "an endless body",
      (response: ServerResponse) => response.on("drain", () => response.write("a".repeat(1e5))).write("a".repeat(1e5)),
    ],
    [
      "a large body that is only announced",
      (response: ServerResponse) => response.writeHead(200, { "content-length": 1e9 }).flushHeaders(),
    ],
  ])("%s is refused, and its connection closed", async (_, answer) => {
    let closed: Promise<unknown> | undefined;
    const url = await startPeer((_, response) => {
      closed = once(response, "close");
      answer(response);
    });
    await expect(localNetwork().send({ url }, BUDGET)).rejects.toMatchObject(tooLarge);
    await expect(closed).resolves.toBeDefined();
  });

  test("a compressed body counts as what it becomes", async () => {
    const bomb = gzipSync(gzipSync(Buffer.alloc(20e6)));
    expect(bomb.length).toBeLessThan(BUDGET.maxBytes);
    const url = await startPeer((_, response) =>
      response.writeHead(200, { "content-encoding": "gzip, gzip" }).end(bomb),
    );
    await expect(localNetwork().send({ url }, BUDGET)).rejects.toMatchObject(tooLarge);
  });

  test("an answer to HEAD may describe a large body", async () => {
    const url = await startPeer((_, response) => response.writeHead(200, { "content-length": 1e9 }).end());
    expect(await localNetwork().send({ url, method: "HEAD" }, BUDGET)).toMatchObject({ status: 200, text: "" });
  });
});

describe("failures", () => {
  test.each([
    ["no answer", () => {}],
    ["unfinished headers", (response: ServerResponse) => response.socket?.write("HTTP/1.1 200 OK\r\nx-slow: a")],
    ["an unfinished body", (response: ServerResponse) => response.write("a")],
  ])("%s runs out of time, and counts as sent", async (_, answer) => {
    const url = await startPeer((_, response) => answer(response));
    await expect(localNetwork().send({ url }, { ...BUDGET, timeoutMs: 100 })).rejects.toMatchObject({
      code: "connection_lost",
      message: expect.stringContaining("within 100 ms"),
    });
  });

  test.each([
    ["closes", ""],
    ["does not speak HTTP", "hello\r\n\r\n"],
    ["cuts the body short", "HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\n{}"],
  ])("a peer that got the request and %s is not unreachable, and is not asked again", async (_, bytes) => {
    const peer = vi.fn((request) => request.socket.end(bytes));
    const url = `${await startPeer(peer)}/orders?q=typed`;
    const error = await localNetwork()
      .send({ url, method: "POST", body: "{}" }, BUDGET)
      .catch((error) => error);
    expect(error).toMatchObject({ code: "connection_lost", message: expect.not.stringContaining("typed") });
    expect(peer).toHaveBeenCalledOnce();
  });

  test("a peer that has stopped listening is unreachable", async () => {
    const server = createServer();
    const url = `http://peer.localhost:${await listen(server)}`;
    await once(server.close(), "close");
    await expect(localNetwork().send({ url }, BUDGET)).rejects.toMatchObject({
      code: "unreachable",
      message: expect.stringContaining("ECONNREFUSED"),
    });
  });

  test.each([{ headers: { authorization: "Bearer secret\nx" } }, { headers: { "x-name": "🍜" } }, { body: "secret" }])(
    "%j cannot be sent, and the error neither says that it may have been nor quotes it",
    async (request) => {
      const peer = vi.fn();
      const sent = localNetwork().send({ url: await startPeer(peer), ...request }, BUDGET);
      await expect(sent).rejects.toMatchObject({
        code: "invalid_argument",
        message: expect.not.stringContaining("secret"),
      });
      expect(peer).not.toHaveBeenCalled();
    },
  );
});

describe("documents", () => {
  async function fetchDocument(status: number, body: string | Buffer) {
    const url = await startPeer((_, response) => response.writeHead(status).end(body));
    return documentIn(await localNetwork().send({ url }, BUDGET), 2);
  }

  test("a byte order mark is understood", async () => {
    const saved = '\ufeff["é"]';
    for (const body of [Buffer.from(saved), Buffer.from(saved, "utf16le"), Buffer.from(saved, "utf16le").swap16()]) {
      expect(await fetchDocument(200, body)).toEqual(["é"]);
    }
  });

  test.each([
    [302, "{}", "redirects"],
    [404, "{}", "status 404"],
    [200, "<html>", "is HTML"],
    [200, "[[[]]]", "deeper than 2"],
  ])("%i %s is no document", async (status, body, problem) => {
    await expect(fetchDocument(status, body)).rejects.toMatchObject({
      code: "invalid_response",
      message: expect.stringContaining(problem),
    });
  });
});
