import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import type { AgentOptions } from "papaver/agent";
import { z } from "zod";
import { json, openWorld, type Responder, type Sent } from "../support/mock-company.ts";

export const MCP_URL = "https://tools.shop.example/mcp";

/** What the tool `order` does. */
export type Order = (input: unknown, approval: unknown) => object;
type Serve = (request: Request) => Promise<Response>;

export const said = (text: string) => ({ content: [{ type: "text" as const, text }] });
export const refused = (structuredContent: object) => ({ ...said("Not done."), isError: true, structuredContent });
const APPROVAL = "personalagentprotocol.org/approval";

/** MCP 2026-07-28 on version 2 of the SDK, with no sessions. */
export function stateless(order: Order): Serve {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "shop", version: "1" });
    server.registerTool("dishes", { description: "List them.", annotations: { readOnlyHint: true } }, () =>
      said('["gyoza"]'),
    );
    const inputSchema = z.object({ dish: z.string().meta({ "x-mcp-header": "Dish" }) });
    server.registerTool(
      "order",
      { inputSchema },
      (input, { mcpReq }) => order(input, mcpReq._meta?.[APPROVAL]) as never,
    );
    return server;
  });
  return (request) => handler.fetch(request);
}

/** MCP 2025-06-18 on version 1 of the SDK: sessions, answers as events, and one tool a page. */
export function stateful(order: Order): Serve {
  const inputSchema = { type: "object" as const };
  const tools = [
    { name: "dishes", description: "List them.", inputSchema, annotations: { readOnlyHint: true } },
    { name: "order", inputSchema },
  ];
  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>();
  return async (request) => {
    const known = sessions.get(request.headers.get("mcp-session-id") ?? "");
    if (known) return known.handleRequest(request);
    const server = new Server({ name: "shop", version: "1" }, { capabilities: { tools: {}, logging: {} } });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) =>
      params?.cursor ? { tools: tools.slice(1) } : { tools: tools.slice(0, 1), nextCursor: "more" },
    );
    server.setRequestHandler(CallToolRequestSchema, async ({ params }, { sendNotification }) => {
      await sendNotification({ method: "notifications/message", params: { level: "info", data: { id: 1 } } });
      return params.name === "dishes"
        ? said('["gyoza"]')
        : (order(params.arguments, params._meta?.[APPROVAL]) as never);
    });
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => void sessions.set(id, transport),
    });
    await server.connect(transport);
    // The SDK would agree to any version that it knows, so it is asked for the oldest that section 7 allows.
    const body = (await request.text()).replace(/"protocolVersion":"[^"]+"/, '"protocolVersion":"2025-06-18"');
    return transport.handleRequest(new Request(request, { body }));
  };
}

export const messageOf = ({ body }: Sent) => JSON.parse(body || "{}");

/** A JSON-RPC response that is written by hand. */
export const answering =
  (members: object): Responder =>
  (sent) =>
    json({ jsonrpc: "2.0", id: messageOf(sent).id, ...members });

/** A world whose Company has only an MCP server. */
export function openMcpWorld(build: (order: Order) => Serve, options?: Partial<AgentOptions>) {
  const world = openWorld(options);
  const order: Order = (input, approval) => {
    mcp.runs.push({ input, approval });
    return (mcp.results.shift() ?? (() => ({ ...said("Ordered."), structuredContent: { number: 7 } })))();
  };
  const mcp = {
    serve: build(order),
    order,
    requests: [] as Sent[],
    /** Each time that the tool `order` ran. */
    runs: [] as { input: unknown; approval: unknown }[],
    /** What it gives the next times. */
    results: [] as (() => object)[],
    /** Answers for the next tool calls, which then do not reach the server. */
    answers: [] as Responder[],
    /** Sees every request first. */
    guard: (_: Sent): Response | undefined => undefined,
    sent: (method: string): Sent[] => mcp.requests.filter((sent) => messageOf(sent).method === method),
  };
  world.company.poppy.apis = [{ type: "mcp", url: MCP_URL, description: "Orders" }];
  world.company.routes
    .set("https://tools.shop.example/.well-known/oauth-protected-resource/mcp", () =>
      json({ resource: MCP_URL, authorization_servers: [world.company.issuer] }),
    )
    .set(MCP_URL, (sent) => {
      mcp.requests.push(sent);
      const { method, headers, body } = sent;
      const early =
        mcp.guard(sent) ?? (messageOf(sent).method === "tools/call" ? mcp.answers.shift()?.(sent) : undefined);
      return early ?? mcp.serve(new Request(MCP_URL, { method, headers, body: body || null }));
    });
  const terms = (revision = "r1") => {
    const expires_at = new Date(world.now() + 900_000).toISOString();
    return refused({ operation: { operation_id: "op1", revision, terms: { fee: revision }, expires_at } });
  };
  return { ...world, mcp, terms };
}
