import {
  type CallToolRequest,
  type CallToolResult,
  createMcpHandler,
  INVALID_PARAMS,
  McpServer,
  ProtocolError as RpcError,
} from "@modelcontextprotocol/server";
import type { Json, JsonObject } from "../../protocol/json.ts";
import { APPROVAL_META } from "../../protocol/operations.ts";
import { printable } from "../../protocol/text.ts";
import { SECOND } from "../../protocol/time.ts";
import { reportable } from "../actions/answers.ts";
import { invoke } from "../actions/pipeline.ts";
import type { Caller } from "../caller.ts";
import { DOCUMENT_SECONDS } from "../http/documents.ts";
import { type Exchange, refusalFor } from "../http/exchange.ts";
import { NO_STORE } from "../http/responses.ts";
import { approvalInJson } from "../operations/sent.ts";
import { scopesNeeded } from "../tokens/challenges.ts";
import { describeTool, firstScopes, toolError, toToolResult } from "./tools.ts";

/** These answers are the same for every caller, so they are cached like the Company's other documents. */
const SHARED = { ttlMs: DOCUMENT_SECONDS * SECOND, cacheScope: "public" } as const;
const CACHE_HINTS = { "tools/list": SHARED, "server/discover": SHARED };

/** Answers one MCP message. Nothing is kept between two, so any replica can take the next. */
export async function answerMessage(exchange: Exchange, caller: Caller, message: Json): Promise<Response> {
  const { settings } = exchange.company;
  /** Challenges, limits and unknown outcomes are told in HTTP (7, Operations 7), of which a tool result knows nothing. */
  let httpAnswer: Response | undefined;

  async function call({ params }: CallToolRequest): Promise<CallToolResult> {
    const action = settings.actions.get(params.name);
    if (!action) throw new RpcError(INVALID_PARAMS, `There is no tool ${printable(params.name, 64)}.`);
    try {
      const answer = await invoke({
        ...exchange,
        channel: "mcp",
        caller,
        action,
        confirmsUndeclared: true,
        readInput: () => (params.arguments ?? {}) as JsonObject,
        readApproval: () => approvalInJson(exchange.edition, params._meta?.[APPROVAL_META]),
      });
      if (answer.kind === "needs_scopes" && !caller.agent)
        throw scopesNeeded(exchange, caller, firstScopes(settings, answer.scopes));
      return toToolResult(action, reportable(exchange, caller, answer));
    } catch (error) {
      const refusal = refusalFor(exchange, error);
      // 7: one tool that needs an extension is an ordinary tool error.
      const isAboutTheCall = refusal.code === "invalid_request" || refusal.code === "extension_required";
      if (!isAboutTheCall) httpAnswer = refusal.toResponse();
      return toolError({ error: refusal.code ?? null, error_description: refusal.message });
    }
  }

  const handler = createMcpHandler(
    () => {
      const served = new McpServer(
        { name: settings.name, version: "1" },
        {
          capabilities: { tools: { listChanged: false } },
          instructions: settings.description,
          cacheHints: CACHE_HINTS,
        },
      );
      // The SDK asks this for the arguments that `x-mcp-header` repeats, and refuses a header that differs from them.
      served.toolInputSchemaJson = (name) => settings.actions.get(name)?.inputSchema;
      const { server } = served;
      server.setRequestHandler("tools/list", ({ params }) => {
        if (params?.cursor !== undefined) throw new RpcError(INVALID_PARAMS, "The list has one page, and no cursor.");
        return {
          tools: [...settings.actions.values()].map((action) => describeTool(settings, action, exchange.edition)),
        };
      });
      server.setRequestHandler("tools/call", call);
      return served;
    },
    // The tools never change while a process runs, so there is nothing to listen for.
    { maxSubscriptions: 0, keepAliveMs: 0 },
  );
  try {
    const { url, request } = exchange;
    const response = await handler.fetch(new Request(url, { method: "POST", headers: [...request.headers] }), {
      parsedBody: message,
    });
    // For older clients the SDK sends its headers before the tool has run, so the whole answer is awaited first.
    const body = await response.arrayBuffer();
    const headers = { ...Object.fromEntries(response.headers), ...NO_STORE };
    return httpAnswer ?? new Response(body.byteLength > 0 ? body : null, { status: response.status, headers });
  } finally {
    await handler.close();
  }
}
