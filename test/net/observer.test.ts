import { expect, onTestFinished, test } from "vitest";
import type { Exchange } from "../../src/net/exchanges.ts";
import { Network } from "../../src/net/network.ts";
import { serve } from "../support/server.ts";

const budget = { name: "testBytes", maxBytes: 100, timeoutMs: 5000 };

test("an observer sees an exchange and a refusal, and what it throws disturbs neither", async () => {
  const server = await serve("peer", () => new Response("pong", { status: 201 }));
  const seen: Exchange[] = [];
  const network = new Network(new URL("http://me.localhost"), {
    onExchange(exchange) {
      seen.push(exchange);
      throw new Error("The observer is broken.");
    },
  });
  onTestFinished(() => network.close().then(server.close));

  const reply = await network.send({ url: server.origin, method: "POST", headers: { a: "b" }, body: "ping" }, budget);
  const withPassword = server.origin.replace("//", "//me:word@");
  await expect(network.send({ url: withPassword }, budget)).rejects.toMatchObject({ code: "url_refused" });
  expect(reply.text).toBe("pong");
  expect(seen).toMatchObject([
    { method: "POST", request: { headers: [["a", "b"]], body: "ping" }, response: { status: 201, body: "pong" } },
    { method: "GET", response: undefined, error: expect.stringContaining("has credentials") },
  ]);
});
