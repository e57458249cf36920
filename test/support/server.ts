import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Agent, fetch as undiciFetch } from "undici";

export type Handler = (request: Request, info: { address: string | undefined }) => Response | Promise<Response>;

interface TestServer {
  origin: string;
  port: number;
  /** Assign it once the origin is known, or to swap what answers. */
  handler: Handler;
  close(): Promise<void>;
}

/** A real HTTP server on 127.0.0.1, whose origin is `http://<name>.localhost:<port>`. */
export async function serve(name: string, handler: Handler = () => new Response(null, { status: 404 }), port = 0) {
  const listener = getRequestListener(
    (request, { incoming }) => served.handler(request, { address: incoming.socket.remoteAddress }),
    { overrideGlobalObjects: false },
  );
  const server = createServer({ maxHeaderSize: 64 * 1024 }, listener).listen(port, "127.0.0.1");
  await once(server, "listening");
  const bound = (server.address() as AddressInfo).port;
  const served: TestServer = {
    origin: `http://${name}.localhost:${bound}`,
    port: bound,
    handler,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return served;
}

const loopback = new Agent({
  connect: {
    lookup: (_host, options, done) =>
      options.all ? done(null, [{ address: "127.0.0.1", family: 4 }]) : done(null, "127.0.0.1", 4),
  },
});

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

/** Reaches `*.localhost` and nothing else, and follows no redirect. The body has been read when it resolves. */
export const localFetch: Fetch = async (url, init = {}) => {
  if (!/(^|\.)localhost$/.test(new URL(url).hostname)) throw new Error(`A test may not fetch ${url}.`);
  const response = await undiciFetch(url, { ...init, redirect: "manual", dispatcher: loopback } as never);
  const body = await response.arrayBuffer();
  return new Response(body.byteLength > 0 ? body : null, { status: response.status, headers: [...response.headers] });
};
