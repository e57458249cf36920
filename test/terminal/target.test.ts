import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { expect, test } from "vitest";
import { firstAnswer, METADATA, readTarget } from "../../src/terminal/target.ts";
import { listen, localNetwork } from "../net/peers.ts";

test.for([
  ["is too slow", () => createServer(() => {}), 500, /no whole answer within 500 ms/],
  ["hangs up", () => createServer(({ socket }) => socket.destroy()), 5000, /The request to .* failed/],
  ["has broken TLS", () => createTlsServer(), 5000, /the TLS handshake failed/],
] as const)(
  "of a local server that %s, the failure of its own scheme is told",
  async ([, server, timeoutMs, words]) => {
    const target = readTarget(`localhost:${await listen(server())}`);
    await expect(firstAnswer(localNetwork(), target, "/", { ...METADATA, timeoutMs })).rejects.toThrow(words);
  },
);
