import type { UrlPolicy } from "./policy.ts";
import type { Transport } from "./transport.ts";

/** Outside Node, `fetch` hides the resolved address. Workers cannot reach private ones in the first place. */
export function createTransport(_policy: UrlPolicy): Transport {
  return { send: (url, init) => fetch(url, init), close: async () => {} };
}
