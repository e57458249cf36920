import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import { type AddressInfo, isIP } from "node:net";
import { onTestFinished } from "vitest";
import type { Sockets } from "../../src/net/connector.node.ts";
import { Network, type NetworkOptions } from "../../src/net/network.ts";
import { createTransport } from "../../src/net/transport.node.ts";
import type { Outgoing } from "../../src/net/transport.ts";

export const BUDGET = { name: "testBytes", maxBytes: 1000, timeoutMs: 10_000 };

/** Listens on loopback until the test ends, and gives the port. */
export async function listen(server: Server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return (server.address() as AddressInfo).port;
}

/** The origin of a new plain-HTTP peer, under a name that only local mode resolves. */
export async function startPeer(listener: RequestListener) {
  return `http://peer.localhost:${await listen(createServer(listener))}`;
}

/** The real transport, in local mode. */
export function localNetwork(origin = "http://own.localhost") {
  const network = new Network(new URL(origin));
  onTestFinished(() => network.close());
  return network;
}

/** The real policy, transport and connector over the given sockets, by either of the transport's two ways. */
export function networkOver(sockets: Sockets, origin: string, options: NetworkOptions = {}, way = "send") {
  async function dangerouslyFetch(url: string, init: RequestInit) {
    if (way === "send") return transport.send(url, init as Outgoing);
    const whole = await transport.read?.({ ...(init as Outgoing), url: new URL(url), maxBytes: BUDGET.maxBytes });
    return new Response(whole?.bytes, whole);
  }
  const network: Network = new Network(new URL(origin), { ...options, dangerouslyFetch });
  const transport = createTransport(network.policy, sockets);
  onTestFinished(() => transport.close());
  return network;
}

/**
 * Sockets that never touch the network. They record the names that were resolved and the addresses that a real socket
 * would have been opened to, and then fail. Each lookup takes the next of `answers`, and the last one repeats.
 */
export function recordingSockets(...answers: string[][]) {
  const resolved: string[] = [];
  const dialled: string[] = [];
  const sockets: Sockets = {
    async resolve(hostname) {
      const addresses = answers[resolved.length] ?? answers.at(-1);
      resolved.push(hostname);
      if (!addresses) throw new Error("ENOTFOUND");
      return addresses.map((address) => ({ address, family: isIP(address) }));
    },
    dialer:
      ({ lookup }) =>
      ({ hostname }, done) => {
        const record = (addresses: string[]) => {
          dialled.push(...addresses);
          queueMicrotask(() => done(new Error("recorded"), null));
        };
        // Like a real socket, it looks up only what is not an address already.
        if (isIP(hostname)) return record([hostname]);
        lookup(hostname, { all: true }, (error, found) =>
          error ? done(error, null) : record((found as { address: string }[]).map(({ address }) => address)),
        );
      },
  };
  return { sockets, resolved, dialled };
}
