import { PassThrough } from "node:stream";
import * as second from "@modelcontextprotocol/client";
import { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { expect, onTestFinished } from "vitest";
import type { TerminalAgent } from "../../src/terminal/agent.ts";
import { type AssistantOptions, serveAssistant } from "../../src/terminal/mcp/server.ts";
import { ONE_GYOZA } from "../lab/support.ts";

const INFO = { name: "Desk App", version: "1" };

export const YES = { action: "accept", content: { approve: true } };
export type Elicit = (params, signal: AbortSignal) => unknown;

const capabilitiesFor = (elicit?: Elicit) => (elicit ? { elicitation: { form: {}, url: {} } } : {});

function secondClient(mode, elicit?: Elicit) {
  const client = new second.Client(INFO, { capabilities: capabilitiesFor(elicit), versionNegotiation: { mode } });
  if (elicit) client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) => elicit(params, mcpReq.signal));
  return client;
}

/** Without `elicit`, a client declares no elicitation. */
export const CLIENTS = {
  "2026-07-28": (elicit?: Elicit) => secondClient({ pin: "2026-07-28" }, elicit),
  "2025-11-25": (elicit?: Elicit) => secondClient("legacy", elicit),
  "SDK 1"(elicit?: Elicit) {
    const client = new FirstClient(INFO, { capabilities: capabilitiesFor(elicit) });
    if (elicit) client.setRequestHandler(ElicitRequestSchema, ({ params }, { signal }) => elicit(params, signal));
    return client;
  },
};

/** A model's view of one Company. `seen` is all that it has been given. */
export function modelOf(client, domain: string) {
  const seen: string[] = [];
  async function use(name: string, input: object = {}) {
    const { content } = await client.callTool({ name, arguments: { domain, ...input } });
    seen.push(content[0].text);
    return JSON.parse(content[0].text);
  }
  async function patiently(name: string, input: object = {}) {
    let result = await use(name, input);
    while (result.status === "waiting") result = await use("check_pending", { id: result.id });
    return result;
  }
  const order = async () => (await patiently("call_tool", { tool: "my_orders" })).company_data.result.orders[0];
  const change = async () => ({ tool: "change_order", input: { order_id: (await order()).id, ...ONE_GYOZA } });
  return { client, seen, use, patiently, order, change };
}

/** The server in this process, on a pair of pipes. `shown` has the URLs that went to the browser. */
export async function assistantFor(
  agent: TerminalAgent,
  client,
  domain: string,
  options: Partial<AssistantOptions> = {},
) {
  const [up, down] = [new PassThrough(), new PassThrough()];
  const shown: string[] = [];
  const faults: unknown[] = [];
  const server = serveAssistant(agent, {
    transport: new StdioServerTransport(up, down),
    domains: [],
    local: true,
    waitMs: 10_000,
    show: async (_purpose, url) => shown.push(url) > 0,
    onError: (error) => faults.push(error),
    ...options,
  });
  onTestFinished(async () => {
    await client.close();
    await server.close();
    expect(faults).toEqual([]);
  });
  // The framing is the same in both directions.
  await client.connect(new StdioServerTransport(down, up));
  return { ...modelOf(client, domain), shown };
}

export function decideAt(url: string, decision: string, origin = new URL(url).origin) {
  return fetch(url, { method: "POST", headers: { origin }, body: new URLSearchParams({ decision }) });
}
