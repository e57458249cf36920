import { parseJsonBody, readBody } from "../http/body.ts";
import { invalidRequest } from "../http/errors.ts";
import type { Exchange } from "../http/exchange.ts";
import type { Route } from "../http/router.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { identifyMcpCaller } from "./callers.ts";

/** The MCP channel (7): Streamable HTTP without sessions of its own, so GET and DELETE get 405, as MCP allows. */
export function mcpRoutes(_: Settings, { mcp: service, paths }: Edition): Route[] {
  return service ? [{ method: "POST", path: paths.mcp, service, handle: serveMcp }] : [];
}

async function serveMcp(exchange: Exchange): Promise<Response> {
  const { request, url } = exchange;
  // MCP's guard against DNS rebinding.
  if ((request.headers.get("origin") ?? url.origin) !== url.origin)
    throw invalidRequest("call", "Pages of other sites may not call this.", 403);
  const body = await readBody(exchange, "call");
  const caller = await identifyMcpCaller(exchange);
  const message = parseJsonBody(exchange, body, "call");
  // A batch would be many calls under one Session JWT and one count.
  if (Array.isArray(message))
    throw invalidRequest("call", "Send one message in a request: MCP has no batches since 2025-06-18.");
  // Loaded only now, since the SDK is large.
  const { answerMessage } = await import("./server.ts");
  return answerMessage(exchange, caller, message);
}
