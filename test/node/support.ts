import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { text } from "node:stream/consumers";
import type { CompanyOptions } from "papaver/company";
import { onTestFinished } from "vitest";
import { startRawAgent } from "../support/raw-agent.ts";
import { openShop } from "../support/shop.ts";

/** A server of Node's own, until the test ends. */
export async function listen(listener?: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return {
    server,
    port,
    origin: `http://shop.localhost:${port}`,
    /** Sends these lines as they are, and gives all that comes back. */
    raw(...lines: string[]) {
      const socket = connect(port, "127.0.0.1");
      socket.write([...lines, "Connection: close", "", ""].join("\r\n"));
      return text(socket);
    },
  };
}

type Company = Awaited<ReturnType<typeof openShop>>["company"];

/** The test shop behind the listener that `mount` makes, and a User who is logged in there as alice. */
export async function mountShop(mount: (company: Company) => RequestListener, options: Partial<CompanyOptions> = {}) {
  const site = await listen();
  const signIn = { account: () => "alice", loginUrl: () => "/login" };
  const shop = await openShop({ origin: site.origin, network: undefined, clock: Date.now, signIn, ...options });
  site.server.on("request", mount(shop.company));
  const agent = await startRawAgent();
  onTestFinished(agent.close);
  return { site, shop, user: await agent.visit(site.origin) };
}
