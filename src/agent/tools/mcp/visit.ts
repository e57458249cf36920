import type { Client, PriorDiscovery } from "@modelcontextprotocol/client";
import { LRUCache } from "lru-cache";
import { DAY, MINUTE } from "../../../protocol/time.ts";
import type { Context } from "../../context.ts";
import type { Link } from "../../link.ts";
import type { DeliveryOptions } from "../../sessions/delivery.ts";
import { Bridge, type Exchange } from "./bridge.ts";

/** `deliver` keeps the time limits. The client's own timer would give up on a request that is still on its way. */
export const UNTIMED = { timeout: DAY };

/** Which MCP version each server speaks, so that a call needs no probe. It holds nothing else that a server said. */
const versions = new WeakMap<Context, LRUCache<string, PriorDiscovery>>();

type Errand = (client: Client, bridge: Bridge) => Promise<unknown>;

/**
 * Runs one errand at an MCP server, and gives its last exchange. Each has its own client and, in the versions that
 * have them, its own MCP session. So no two Users share one, and any process can send an approval.
 */
export async function visit(
  link: Link,
  url: string,
  options: DeliveryOptions,
  errand: Errand,
): Promise<Exchange | undefined> {
  const known = versions.get(link.agent) ?? new LRUCache({ max: 1000, ttl: 60 * MINUTE });
  versions.set(link.agent, known);
  const prior = known.get(url);
  const { last, version } = await visitOnce(new Bridge(link, url, options), link, url, prior, errand);
  if (!prior && version) known.set(url, version);
  if (prior && isOtherVersion(last)) known.delete(url);
  else if (!hasLostSession(last)) return last;
  return (await visitOnce(new Bridge(link, url, options), link, url, known.get(url), errand)).last;
}

/** MCP 2025-11-25: a server that has ended a session answers 404 and runs no tool, and the client opens another. */
function hasLostSession(last: Exchange | undefined): boolean {
  return !!last?.inSession && last.delivery.reply?.status === 404 && !last.delivery.inDoubt;
}

/** A server of either era answers the other's request with a JSON-RPC error and status 400, and runs no tool. */
function isOtherVersion(last: Exchange | undefined): boolean {
  const reply = last?.delivery.reply;
  return reply?.status === 400 && reply.members.jsonrpc === "2.0" && !last?.delivery.inDoubt;
}

async function visitOnce(
  bridge: Bridge,
  { agent }: Link,
  url: string,
  prior: PriorDiscovery | undefined,
  errand: Errand,
): Promise<{ last: Exchange | undefined; version: PriorDiscovery | undefined }> {
  const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
  const transport = new StreamableHTTPClientTransport(new URL(url), { fetch: (_, init) => bridge.fetch(init) });
  const client = new Client(
    { name: agent.settings.name, version: "1" },
    { versionNegotiation: { mode: "auto" }, inputRequired: { autoFulfill: false } },
  );
  let version: PriorDiscovery | undefined;
  try {
    await client.connect(transport, { ...UNTIMED, ...(prior && { prior }) });
    version = versionOf(client);
    await errand(client, bridge);
  } catch {
    // The last exchange tells what went wrong, and more exactly.
  }
  const { last, fault } = bridge;
  if (last?.delivery.reply) await transport.terminateSession().catch(() => {});
  await client.close();
  if (fault) throw fault.error;
  return { last, version };
}

function versionOf(client: Client): PriorDiscovery {
  const version = client.getDiscoverResult() && client.getNegotiatedProtocolVersion();
  if (!version) return { kind: "legacy" };
  return { kind: "modern", discover: { supportedVersions: [version], capabilities: { tools: {} } } };
}
