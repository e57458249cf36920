import { once } from "node:events";
import * as http from "node:http";
import * as https from "node:https";
import type { AddressInfo } from "node:net";
import { getRequestListener, RequestError } from "@hono/node-server";
import { messageOf, misconfigured } from "../protocol/errors.ts";
import { cutOffSlowReader } from "./slow-peers.ts";

/** Above the library's limit on a JWT, so that an oversized one gets the protocol's error rather than Node's. */
const MAX_HEADER_BYTES = 64 * 1024;
/** Longer than clients and proxies keep an idle connection, so that they never send on one that we are closing. */
const KEEP_ALIVE_MS = 75_000;
/** For a TLS handshake, and for a request's headers. */
const HEAD_MS = 10_000;
/** For a whole request. The library has a shorter limit of its own, and this is for the routes beside it. */
const REQUEST_MS = 120_000;
const GRACE_MS = 3000;
const NO_SUCH_ADDRESS = new Set(["EADDRNOTAVAIL", "EAFNOSUPPORT", "EPROTONOSUPPORT"]);

export interface ListenOptions {
  /** The first that is free is taken. 0 lets the system choose. */
  ports: readonly number[];
  /** Default: loopback. */
  host: string | undefined;
  tls: { key: string; cert: string } | undefined;
  /** `drop` cuts the connection, so that no answer arrives. */
  fetch: (request: Request, info: { address: string | undefined; drop: () => void }) => Response | Promise<Response>;
  onError: (error: unknown) => void;
}

export interface Listener {
  port: number;
  addresses: string[];
  /** Takes no more connections. Those in use have until `work` ends, and a few seconds more. */
  close(work?: Promise<unknown>): Promise<void>;
}

export async function listen(options: ListenOptions): Promise<Listener> {
  const { ports, host = "loopback" } = options;
  for (const port of ports) {
    try {
      return await listenAt(port, options);
    } catch (error) {
      // Windows reserves ranges of ports for itself, and refuses those as if for want of a right.
      const isTaken = codeOf(error) === "EADDRINUSE" || (codeOf(error) === "EACCES" && process.platform === "win32");
      if (!isTaken) throw misconfigured(`Cannot listen on ${host}: ${messageOf(error)}`);
    }
  }
  const busy = ports.length > 1 ? `Ports ${ports[0]} to ${ports.at(-1)} are` : `Port ${ports[0]} is`;
  throw misconfigured(`${busy} in use. Stop what is listening there, or choose another with --port.`);
}

async function listenAt(wanted: number, options: ListenOptions): Promise<Listener> {
  const first = await bind(wanted, options.host ?? "127.0.0.1", options);
  const { port } = addressOf(first);
  const servers = [first];
  try {
    // A browser may try either address for "localhost", and must not find another program at one of them.
    if (options.host === undefined) servers.push(await bind(port, "::1", options));
  } catch (error) {
    if (!NO_SUCH_ADDRESS.has(codeOf(error))) {
      await stop(first);
      throw error;
    }
  }
  return {
    port,
    addresses: servers.map((server) => addressOf(server).address),
    close: async (work) => void (await Promise.all(servers.map((server) => stop(server, work)))),
  };
}

async function bind(port: number, host: string, { tls, fetch, onError }: ListenOptions): Promise<http.Server> {
  const handle = getRequestListener(
    (request, { incoming }) =>
      fetch(request, { address: incoming.socket.remoteAddress, drop: () => incoming.socket.destroy() }),
    {
      overrideGlobalObjects: false,
      errorHandler(error) {
        if (error instanceof RequestError) return new Response("The request is malformed.\n", { status: 400 });
        onError(error);
        return new Response("Something went wrong on this server.\n", { status: 500 });
      },
    },
  );
  const settings = {
    maxHeaderSize: MAX_HEADER_BYTES,
    keepAliveTimeout: KEEP_ALIVE_MS,
    headersTimeout: HEAD_MS,
    requestTimeout: REQUEST_MS,
    connectionsCheckingInterval: 1000,
  };
  const server = tls
    ? https.createServer({ ...settings, ...tls, handshakeTimeout: HEAD_MS }, handle)
    : http.createServer(settings, handle);
  server.on("request", cutOffSlowReader);
  await once(server.listen(port, host), "listening");
  return server.on("error", onError);
}

async function stop(server: http.Server, work?: Promise<unknown>): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  // A connection that was busy when we closed would otherwise stay open once it is idle.
  const idle = setInterval(() => server.closeIdleConnections(), 50);
  try {
    await work;
    await Promise.race([closed, once(AbortSignal.timeout(GRACE_MS), "abort")]);
  } finally {
    clearInterval(idle);
    server.closeAllConnections();
  }
}

function addressOf(server: http.Server): AddressInfo {
  return server.address() as AddressInfo;
}

function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? "";
}
