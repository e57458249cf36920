import { mediaType } from "../../../net/bodies.ts";
import { isObject, type Json, type JsonObject } from "../../../protocol/json.ts";
import { at, listAt, textAt } from "../../values.ts";
import { demand } from "../../verdicts.ts";
import { type Answer, describe, isSuccess, jsonIn } from "./answers.ts";
import { type Audience, mcpAudience } from "./audiences.ts";
import { apiEntry } from "./services.ts";
import { type Call, type Session, send } from "./sessions.ts";
import { type Fixture, fixture } from "./visit.ts";

/** The oldest version that section 7 allows, and the first that has no handshake. */
export const OLDEST_MCP = "2025-06-18";
const STATELESS_MCP = "2026-07-28";
const CLIENT_INFO = { name: "papaver-check", version: "1" };
const MAX_PAGES = 5;

export interface McpServer extends Audience {
  url: string;
}

/** The first MCP server that the document lists. `signedOutAt` and `signedInAt` give a Session for it. */
export const mcpServer: Fixture<McpServer> = fixture("the MCP server", async (visit) => {
  const { url } = apiEntry(visit, "mcp");
  return { url, ...(await mcpAudience(visit, url)) };
});

export interface McpAnswer extends Answer {
  /** Of the JSON-RPC response, whether that came as JSON or in an event stream. */
  result: JsonObject | undefined;
}

/** A Streamable HTTP connection. Copy it with another `session` to send as someone else. */
export interface Mcp {
  session: Session;
  url: string;
  version: string;
  /** The transport's own session, if the server keeps one. */
  id: string | undefined;
  /** The answer to the first request. With no `result`, the server refused the connection. */
  opening: McpAnswer;
}

/** Shakes hands, or finds that the server speaks only a version without a handshake. A refusal is not thrown. */
export async function openMcp(session: Session, url: string, call: Partial<Call> = {}): Promise<Mcp> {
  const offer = { protocolVersion: OLDEST_MCP, capabilities: {}, clientInfo: CLIENT_INFO };
  const base = { session, url, version: OLDEST_MCP, id: undefined };
  const opening = await askMcp(base, "initialize", offer, call);
  if (!opening.result) {
    if (opening.status === 401 || opening.status === 403) return { ...base, opening };
    const newer = { ...base, version: STATELESS_MCP };
    const discovery = await askMcp(newer, "server/discover", {}, call);
    return discovery.result ? { ...newer, opening: discovery } : { ...base, opening };
  }
  const stated = textAt(opening.result, "protocolVersion");
  demand(stated && /^\d{4}-\d\d-\d\d$/.test(stated), `Given initialize, ${describe(opening)} with no protocolVersion.`);
  const mcp = { session, url, opening, version: stated, id: opening.headers.get("mcp-session-id") ?? undefined };
  await post(mcp, { method: "notifications/initialized" }, call);
  return mcp;
}

export async function askMcp(
  mcp: Omit<Mcp, "opening">,
  method: string,
  params: JsonObject = {},
  call: Partial<Call> = {},
): Promise<McpAnswer> {
  const isStateless = mcp.version >= STATELESS_MCP;
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": mcp.version,
    "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
    "io.modelcontextprotocol/clientCapabilities": {},
    ...(isObject(params._meta) && params._meta),
  };
  const named = isStateless ? { "mcp-method": method, "mcp-name": textAt(params, "name") } : {};
  const message = { id: 1, method, params: isStateless ? { ...params, _meta } : params };
  const answer = await post(mcp, message, { ...call, headers: { ...named, ...call.headers } });
  const response = messagesIn(answer).find((each) => at(each, "id") === 1 && at(each, "method") === undefined);
  const result = at(response, "result");
  return { ...answer, result: isSuccess(answer) && isObject(result) ? result : undefined };
}

export async function listTools(mcp: Mcp): Promise<Json[]> {
  let tools: Json[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages === 0 || (cursor && pages < MAX_PAGES); pages++) {
    const answer = await askMcp(mcp, "tools/list", cursor ? { cursor } : {});
    demand(Array.isArray(answer.result?.tools), `Given tools/list, ${describe(answer)} with no list of tools.`);
    tools = tools.concat(listAt(answer.result, "tools"));
    cursor = textAt(answer.result, "nextCursor");
  }
  return tools;
}

function post(
  { session, url, version, id }: Omit<Mcp, "opening">,
  message: object,
  call: Partial<Call>,
): Promise<Answer> {
  const headers = {
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": version,
    "mcp-session-id": id,
    ...call.headers,
  };
  return send(session, { url, json: { jsonrpc: "2.0", ...message }, ...call, headers });
}

export function messagesIn(answer: Answer): (Json | undefined)[] {
  if (mediaType(answer.headers) !== "text/event-stream") return [answer.json];
  // Not `.` or the `m` flag, to which U+2028 in a JSON string would end a line.
  return answer.text
    .replace(/\r\n?/g, "\n")
    .split("\n\n")
    .map((event) => jsonIn(Array.from(event.matchAll(/(?:^|\n)data:([^\n]*)/g), ([, data]) => data).join("\n")));
}
