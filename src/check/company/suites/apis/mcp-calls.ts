import type { Json } from "../../../../protocol/json.ts";
import { SCOPES_MEMBER } from "../../../../protocol/operations.ts";
import { at, listAt, textAt, textsAt } from "../../../values.ts";
import { demand, skip } from "../../../verdicts.ts";
import { describe } from "../../kit/answers.ts";
import { signedInAt, signedOutAt } from "../../kit/audiences.ts";
import { askMcp, listTools, type Mcp, type McpAnswer, mcpServer, openMcp } from "../../kit/mcp.ts";
import type { Call, Session } from "../../kit/sessions.ts";
import { type Fixture, fixture, type Visit } from "../../kit/visit.ts";
import { scopesNamedBy } from "./tokens.ts";

const MAX_TOOLS = 8;

/** A read-only tool that needs an account and no arguments. */
interface AccountTool {
  name: string;
  /** As far as the server says. */
  scopes: string[];
}

/** It may have been refused: a server need not take signed-out calls (7). */
export const signedOutMcp: Fixture<Mcp> = fixture("a signed-out MCP request", async (visit) => {
  const server = await mcpServer(visit);
  return openMcp(await signedOutAt(visit, server), server.url);
});

export const signedInMcp: Fixture<Mcp> = fixture("a signed-in MCP connection", async (visit) => {
  const server = await mcpServer(visit);
  const mcp = await openMcp(await signedInAt(visit, server), server.url);
  demand(mcp.opening.result, `With a token for the server, ${describe(mcp.opening)} with no result.`);
  return mcp;
});

export async function anyMcp(visit: Visit): Promise<Mcp> {
  const mcp = await signedOutMcp(visit);
  return mcp.opening.result ? mcp : signedInMcp(visit);
}

export const tools: Fixture<Json[]> = fixture("the list of tools", async (visit) => listTools(await anyMcp(visit)));

/** MCP has no standard way to say what a tool needs, so one that does not say is tried signed out. */
const findAccountTool = fixture("a tool that needs an account", async (visit): Promise<AccountTool | undefined> => {
  const harmless = (await tools(visit)).filter(
    (tool) => at(tool, "annotations", "readOnlyHint") === true && listAt(tool, "inputSchema", "required").length === 0,
  );
  const named = harmless.flatMap((tool) => {
    const name = textAt(tool, "name");
    return name ? [{ name, scopes: textsAt(tool, "_meta", SCOPES_MEMBER) }] : [];
  });
  const declared = named.find(({ scopes }) => scopes.length > 0);
  if (declared) return declared;
  const mcp = await signedOutMcp(visit);
  for (const { name } of mcp.opening.result ? named.slice(0, MAX_TOOLS) : []) {
    const answer = await askMcp(mcp, "tools/call", { name, arguments: {} });
    if (answer.status === 401 || answer.status === 403) return { name, scopes: scopesNamedBy(answer) };
  }
  return undefined;
});

export async function accountTool(visit: Visit): Promise<AccountTool> {
  return (await findAccountTool(visit)) ?? skip("No read-only tool was found that needs an account and no arguments.");
}

/** Sends the request that most surely looks at the token: a call of an account's tool, or else `tools/list`. */
export async function attempt(visit: Visit, session: Session, call: Partial<Call> = {}): Promise<McpAnswer> {
  const [known, tool] = [await anyMcp(visit), await findAccountTool(visit)];
  // A transport session belongs to whoever opened it.
  const mcp = known.id === undefined ? { ...known, session } : await openMcp(session, known.url, call);
  if (!mcp.opening.result) return mcp.opening;
  return tool
    ? askMcp(mcp, "tools/call", { name: tool.name, arguments: {} }, call)
    : askMcp(mcp, "tools/list", {}, call);
}

export function isServed({ result }: McpAnswer): boolean {
  return result !== undefined && result.isError !== true;
}
