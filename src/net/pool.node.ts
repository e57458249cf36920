import { Agent, fetch } from "undici";
import { SECOND } from "../protocol/time.ts";
import { guardedConnector, type Sockets } from "./connector.node.ts";
import type { UrlPolicy } from "./policy.ts";
import { readWhole } from "./reads.node.ts";
import type { Transport } from "./transport.ts";

/** How long an unused connection stays open, whatever the peer's `Keep-Alive` asks for. */
const MAX_IDLE = 4 * SECOND;

/** Guarded connections, which are kept for a while. */
export function createPool(policy: UrlPolicy, sockets?: Sockets): Required<Transport> {
  let dispatcher: Agent | undefined;
  const open = (): Agent =>
    (dispatcher ??= new Agent({
      connect: guardedConnector(policy, sockets),
      allowH2: false,
      keepAliveMaxTimeout: MAX_IDLE,
    }));
  return {
    read: (read) => readWhole(open(), read),
    async send(url, init) {
      // undici has its own Response class. The caller reads only what both have, and builds a global one.
      return (await fetch(url, { ...init, dispatcher: open() })) as unknown as Response;
    },
    async close() {
      const closing = dispatcher;
      dispatcher = undefined;
      await closing?.close();
    },
  };
}
