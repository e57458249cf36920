import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { expect, test } from "vitest";
import { Network } from "../../src/net/network.ts";
import { sleep } from "../../src/protocol/time.ts";
import { BUDGET, localNetwork, startPeer } from "./peers.ts";

/** A stream whose headers have come, and the peer's end of it. */
async function open(budget = BUDGET) {
  const peers: ServerResponse[] = [];
  const url = await startPeer((_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream; charset=utf-8" }).flushHeaders();
    peers.push(response);
  });
  const abort = new AbortController();
  const { chunks } = await localNetwork().stream({ url }, budget, abort.signal);
  const [peer] = peers;
  if (!chunks || !peer) throw new Error("no stream");
  return { chunks: chunks[Symbol.asyncIterator](), peer, abort, closed: once(peer, "close") };
}

test("gives a stream as it arrives, with a character whole that was split", async () => {
  const { chunks, peer } = await open();
  const bytes = Buffer.from("a🍜");
  peer.write(bytes.subarray(0, 3));
  expect((await chunks.next()).value).toBe("a");
  peer.end(bytes.subarray(3));
  expect((await chunks.next()).value).toBe("🍜");
  expect((await chunks.next()).done).toBe(true);
});

test.each([200, 307, 401])("gives any other answer whole, and follows nothing: %i", async (status) => {
  const url = await startPeer((_, response) => void response.writeHead(status, { location: "/other" }).end("whole"));
  const reply = await localNetwork().stream({ url }, BUDGET, new AbortController().signal);
  expect([reply.status, reply.text, reply.chunks]).toEqual([status, "whole", undefined]);
});

test("ends a stream that passes its size, and hangs up", async () => {
  const { chunks, peer, closed } = await open();
  peer.write("x".repeat(600));
  await chunks.next();
  peer.write("x".repeat(600));
  await expect(chunks.next()).rejects.toMatchObject({ code: "response_too_large" });
  await closed;
});

test("ends a stream that is silent, but not one whose reader is slow", async () => {
  const { chunks, peer, closed } = await open({ ...BUDGET, timeoutMs: 400 });
  peer.write("a");
  await sleep(500);
  expect((await chunks.next()).value).toBe("a");
  await expect(chunks.next()).rejects.toMatchObject({ code: "connection_lost" });
  await closed;
});

test("hangs up when the signal aborts", async () => {
  const { chunks, abort, closed } = await open();
  const waiting = chunks.next();
  abort.abort();
  await expect(waiting).rejects.toMatchObject({ code: "connection_lost" });
  await closed;
});

test("hangs up when the reader leaves", async () => {
  const { chunks, peer, closed } = await open();
  peer.write("a");
  await chunks.next();
  await chunks.return?.();
  await closed;
  expect(peer.destroyed).toBe(true);
});

test("a stream's URL is checked like any other", async () => {
  const sent: string[] = [];
  const dangerouslyFetch = async (url: string) => new Response(String(sent.push(url)));
  const network = new Network(new URL("https://own.example"), { dangerouslyFetch });
  const opening = network.stream({ url: "https://peer.localhost/" }, BUDGET, new AbortController().signal);
  await expect(opening).rejects.toMatchObject({ code: "url_refused" });
  expect(sent).toEqual([]);
});
