import type { Json } from "../../protocol/json.ts";
import { parseJsonBody, readBody } from "../http/body.ts";
import { invalidRequest, ProtocolError } from "../http/errors.ts";
import { type Exchange, refusalFor } from "../http/exchange.ts";
import { json } from "../http/responses.ts";
import type { Route } from "../http/router.ts";
import type { Edition } from "../settings/versions.ts";
import type { Settings } from "../settings.ts";
import { identifyMcpCaller } from "./callers.ts";

/** JSON-RPC 2.0 §5.1. */
const PARSE_ERROR = -32700;
const INVALID_REQUEST = -32600;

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
  let message: Json;
  try {
    message = parseJsonBody(exchange, body, "call");
  } catch (error) {
    if (!(error instanceof ProtocolError) || error.status !== 400) throw error;
    return rpcError(exchange, PARSE_ERROR, error);
  }
  // A batch would be many calls under one Session JWT and one count.
  if (Array.isArray(message)) {
    const refusal = invalidRequest("call", "Send one message in a request: MCP has no batches since 2025-06-18.");
    return rpcError(exchange, INVALID_REQUEST, refusal);
  }
  // Loaded only now, since the SDK is large.
  const { answerMessage } = await import("./server.ts");
  return answerMessage(exchange, caller, message);
}

/** For a body with no message whose `id` could be answered. */
function rpcError(exchange: Exchange, code: number, refusal: ProtocolError): Response {
  const { message } = refusalFor(exchange, refusal);
  return json({ jsonrpc: "2.0", id: null, error: { code, message } }, 400);
}
