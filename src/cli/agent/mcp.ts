import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { messageOf } from "../../protocol/errors.ts";
import { SECOND } from "../../protocol/time.ts";
import { openBrowser } from "../../terminal/browser.ts";
import { serveAssistant } from "../../terminal/mcp/server.ts";
import { readTarget, type Target } from "../../terminal/target.ts";
import type { McpFlags } from "../mcp.ts";
import { reportFault } from "../output.ts";
import { withAgent } from "./run.ts";
import { toPerson, visible } from "./screen.ts";

export async function runMcp(names: string[], { local = false, wait }: McpFlags, command: Command): Promise<void> {
  const domains = readDomains(names, command);
  if (process.stdin.isTTY) toPerson(["This speaks MCP, and is for an assistant to start. Ctrl+D ends it."]);
  await withAgent(async (agent) => {
    const transport = new StdioServerTransport();
    const options = { domains, local, transport, waitMs: wait * SECOND, show, onError: reportFault };
    const server = serveAssistant(agent, options);
    await untilClientLeaves();
    await server.close();
  });
}

function readDomains(names: string[], command: Command): Target[] {
  try {
    return names.map(readTarget);
  } catch (error) {
    return command.error(messageOf(error));
  }
}

function show(purpose: string, url: string): Promise<boolean> {
  toPerson([visible(`papaver: ${purpose}, open ${url}`)]);
  return openBrowser(url);
}

/** The transport pauses its input when it gives up, as after a message that is too large. */
function untilClientLeaves(): Promise<unknown> {
  return new Promise((resolve) => {
    process.stdin.on("end", resolve).on("close", resolve).on("pause", resolve);
    process.on("SIGINT", resolve).on("SIGTERM", resolve);
  });
}
