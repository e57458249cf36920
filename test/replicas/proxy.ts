import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

const NOTIFICATION = "A".charCodeAt(0);

/** A TCP proxy before a test's own PostgreSQL, which fails in the ways that a network or a pooler does. */
export async function startProxy(target: string) {
  const url = new URL(target);
  const port = Number(url.port);
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: "127.0.0.1", port, noDelay: true });
    let isCutOff = false;
    for (const socket of [client, upstream]) {
      sockets.add(socket);
      socket.on("error", () => {});
      socket.on("close", () => {
        sockets.delete(socket);
        client.destroy();
        if (!isCutOff) upstream.end();
      });
    }
    let [isDoomed, isInBatch, isDead] = [false, false, false];
    client.on("data", (chunk) => {
      isDead ||= proxy.hangs;
      if (isDead) return;
      const text = chunk.toString();
      proxy.sent.push(text);
      if (text.includes("begin isolation")) isInBatch = true;
      if (text.includes("commit\0")) isInBatch = false;
      if (proxy.losesAnswerTo?.test(text)) [isDoomed, proxy.losesAnswerTo] = [true, undefined];
      upstream.write(chunk);
      if (proxy.cutsOffAfter?.test(text)) [isDead, isCutOff, proxy.cutsOffAfter] = [true, true, undefined];
    });
    let pending = Buffer.alloc(0);
    upstream.on("data", (chunk: Buffer) => {
      isDead ||= proxy.hangs;
      if (isDead) return;
      pending = Buffer.concat([pending, chunk]);
      while (pending.length >= 5 && pending.length > pending.readInt32BE(1)) {
        const message = pending.subarray(0, 1 + pending.readInt32BE(1));
        pending = pending.subarray(message.length);
        // "Ready, and in no transaction" follows the commit.
        if (isDoomed && !isInBatch && message.toString("latin1") === "Z\0\0\0\x05I") client.destroy();
        else if (!(proxy.isDeaf && message[0] === NOTIFICATION)) client.write(message);
      }
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  url.port = String((server.address() as AddressInfo).port);
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  const proxy = {
    url: url.href,
    /** Accepts connections and passes nothing on. One that has lost bytes stays silent for good. */
    hangs: false,
    /** Drops notifications, as a pooler in transaction mode does. */
    isDeaf: false,
    /** The next statement that matches is committed, and its connection cut before it hears so. */
    losesAnswerTo: undefined as RegExp | undefined,
    /** The next statement that matches is its connection's last. The server is never told, not even of a hang-up. */
    cutsOffAfter: undefined as RegExp | undefined,
    /** What the server was sent. */
    sent: [] as string[],
  };
  return proxy;
}
