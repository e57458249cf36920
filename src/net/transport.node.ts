import { requireRecentNode } from "../protocol/runtime.ts";
import type { Sockets } from "./connector.node.ts";
import type { UrlPolicy } from "./policy.ts";
import type { Transport } from "./transport.ts";

/** undici is loaded only from here on, since on an old Node its import fails obscurely. */
export function createTransport(policy: UrlPolicy, sockets?: Sockets): Required<Transport> {
  requireRecentNode();
  const pool = import("./pool.node.ts").then(({ createPool }) => createPool(policy, sockets));
  return {
    read: async (read) => (await pool).read(read),
    send: async (url, init) => (await pool).send(url, init),
    close: async () => (await pool).close(),
  };
}
