import type { Endpoint } from "../../../../openapi/description.ts";
import { type ApiRequest, BadArguments, buildRequest } from "../../../../openapi/requests.ts";
import { isObject, type Json, type JsonObject } from "../../../../protocol/json.ts";
import { at, listAt, quote, textAt } from "../../../values.ts";
import { fail, skip } from "../../../verdicts.ts";
import { type Answer, describe, isSuccess, jsonIn } from "../../kit/answers.ts";
import { audienceOf } from "../../kit/audiences.ts";
import { apiDescription } from "../../kit/descriptions.ts";
import { askMcp, listTools, type Mcp, mcpServer, openMcp } from "../../kit/mcp.ts";
import { apiEntry } from "../../kit/services.ts";
import { type Call, type Session, send } from "../../kit/sessions.ts";
import { given, type Visit } from "../../kit/visit.ts";
import type { ScenarioStep } from "../../scenario.ts";
import type { Actor } from "./actors.ts";

/** What came back, on any channel. */
export interface Reply {
  answer: Answer;
  /** Whether it reports success. */
  isDone: boolean;
  data: Json | undefined;
  operation: JsonObject | undefined;
  /** The whole result of an MCP tool. */
  result?: JsonObject | undefined;
  /** For a message. */
  told: string;
}

/** What a call carries beside its input. */
export interface Extras extends Pick<Call, "headers" | "budget"> {
  /** A text is sent as it is, to be malformed. */
  approval?: JsonObject | string;
}

/** A step of the scenario, on one channel. */
export interface Tool {
  channel: "openapi" | "mcp";
  /** Those that its description says it needs. */
  scopes: string[];
  call(actor: Actor, input: JsonObject, extras?: Extras): Promise<Reply>;
}

function lists({ document }: Visit, channel: Tool["channel"]): boolean {
  return listAt(document, "apis").some((entry) => textAt(entry, "type") === channel);
}

export async function apiTool(visit: Visit, { tool }: ScenarioStep): Promise<Tool | undefined> {
  const endpoint = lists(visit, "openapi") && (await apiDescription(visit)).endpoints.find(({ name }) => name === tool);
  if (!endpoint) return undefined;
  const server = endpoint.servers.find((url) => !visit.probe.policy.objection(url));
  if (!server) skip(`The description gives ${quote(tool)} no server that may be called.`);
  const service = await audienceOf(visit, apiEntry(visit, "openapi"), server);
  return {
    channel: "openapi",
    scopes: endpoint.scopes,
    async call(actor, input, { approval, ...extras } = {}) {
      const request = requestFor(endpoint, server, input);
      const header = isObject(approval) ? asDictionary(approval) : approval;
      const headers = { ...request.headers, "poppy-approval": header, ...extras.headers };
      const answer = await send(await actor(service), { ...request, ...extras, headers });
      return replyOf(answer, isSuccess(answer), answer.json, describe(answer));
    },
  };
}

function requestFor(endpoint: Endpoint, server: string, input: JsonObject): ApiRequest {
  try {
    return buildRequest(endpoint, server, input);
  } catch (error) {
    if (error instanceof BadArguments) fail(`The input does not fit ${quote(endpoint.name)}: ${error.message}`);
    throw error;
  }
}

/** RFC 9651. JSON writes an ID or an integer as it does. */
function asDictionary(members: JsonObject): string {
  return Object.entries(members)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(", ");
}

const connections = new WeakMap<Session, Promise<Mcp>>();

export async function mcpTool(visit: Visit, step: ScenarioStep, owner: Actor): Promise<Tool | undefined> {
  if (!lists(visit, "mcp")) return undefined;
  const [server, name] = [await mcpServer(visit), step.mcpTool ?? step.tool];
  async function connect(actor: Actor, headers?: Extras["headers"]): Promise<Mcp> {
    const session = await actor(server);
    const connection = connections.get(session) ?? openMcp(session, server.url, { headers });
    connections.set(session, connection);
    return connection;
  }
  const tools = await given("the list of MCP tools", connect(owner).then(listTools));
  if (!tools.some((tool) => textAt(tool, "name") === name)) return undefined;
  return {
    channel: "mcp",
    scopes: [],
    async call(actor, input, { approval, ...extras } = {}) {
      const meta = approval && { _meta: { "personalagentprotocol.org/approval": approval } };
      const mcp = await connect(actor, extras.headers);
      const answer = await askMcp(mcp, "tools/call", { name, arguments: input, ...meta }, extras);
      const { result } = answer;
      const data = result?.structuredContent ?? jsonIn(textAt(result, "content", 0, "text") ?? "");
      const isDone = !!result && result.isError !== true;
      const kind = result ? (isDone ? "a result" : "an error result") : "no result";
      const reply = replyOf(answer, isDone, data, `${describe(answer)} and ${kind}`);
      // Operations 4 has no other place for an operation.
      return { ...reply, result, operation: result?.structuredContent ? reply.operation : undefined };
    },
  };
}

export function replyOf(answer: Answer, isDone: boolean, data: Json | undefined, told: string): Reply {
  const found = at(data, "operation");
  const operation = isObject(found) ? found : undefined;
  return { answer, isDone, data, operation, told: operation ? `${told} with an operation` : told };
}
