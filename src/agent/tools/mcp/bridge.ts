import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";
import type { Link } from "../../link.ts";
import { type Delivery, type DeliveryOptions, deliver, type ToolRequest } from "../../sessions/delivery.ts";
import { type Answer, findAnswer } from "./answers.ts";

/** One JSON-RPC message that was sent, and what came back. */
export interface Exchange {
  method: Json | undefined;
  /** Whether it named an MCP session. */
  inSession: boolean;
  delivery: Delivery;
  answer: Answer | undefined;
}

/** 7: `poppy.json` names the server, so it is trusted, and it takes only tokens whose `resource` is that URL. */
export function requestTo(url: string): ToolRequest {
  return { method: "POST", url, headers: {}, service: url, isTrusted: true, ownTokens: true };
}

/**
 * The `fetch` of the MCP client. Each request gets its Session JWT, its token and the guards from `deliver`. What came
 * back is kept, since the client's errors do not say whether a tool may have run.
 */
export class Bridge {
  last: Exchange | undefined;
  /** A failure of our own, such as the database's, which the client would report as the server's. */
  fault: { error: unknown } | undefined;
  readonly #link: Link;
  readonly #url: string;
  readonly #options: DeliveryOptions;

  constructor(link: Link, url: string, options: DeliveryOptions) {
    this.#link = link;
    this.#url = url;
    this.#options = options;
  }

  async fetch({ method = "GET", headers, body }: RequestInit = {}): Promise<Response> {
    // The stream of a server's own messages never ends, and we offer nothing that it could ask for.
    if (method === "GET") return new Response(null, { status: 405 });
    const text = typeof body === "string" ? body : undefined;
    const message: JsonObject = JSON.parse(text ?? "{}");
    const request = { ...requestTo(this.#url), method, headers: Object.fromEntries(new Headers(headers)), body: text };
    const delivery = await this.#deliver(request, message.method);
    const { reply } = delivery;
    const { id } = message;
    const answer =
      reply && id !== undefined ? findAnswer(reply, id, this.#link.agent.settings.limits.jsonDepth) : undefined;
    this.last = { method: message.method, inSession: "mcp-session-id" in request.headers, delivery, answer };

    if (!reply) throw new Error(delivery.error.message);
    if (reply.status >= 400) return Response.json(isObject(reply.body) ? reply.body : {}, { status: reply.status });
    // Without this the client would follow a redirect, or wait for an answer that cannot come any more.
    if (reply.status >= 300 || (id !== undefined && !answer)) throw new Error("The server gave no MCP answer.");
    if (!answer) return new Response(null, { status: 202 });
    const session = reply.headers.get("mcp-session-id");
    return Response.json({ jsonrpc: "2.0", id, ...answer }, { headers: session ? { "mcp-session-id": session } : {} });
  }

  async #deliver(request: ToolRequest, method: Json | undefined): Promise<Delivery> {
    const { repeatable, account, onlyGrant, oneSession } = this.#options;
    try {
      // The end of an MCP session is a courtesy, and not worth a retry. Only a tool can have an effect.
      const mayRepeat = method === "tools/call" ? repeatable : request.method !== "DELETE";
      return await deliver(this.#link, request, { repeatable: mayRepeat, account, onlyGrant, oneSession });
    } catch (error) {
      this.fault = { error };
      throw error;
    }
  }
}
