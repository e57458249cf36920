import { type Command, InvalidArgumentError } from "commander";
import { ENVIRONMENT } from "./agent/flags.ts";

export interface McpFlags {
  local?: boolean;
  wait: number;
}

export function addMcpCommand(program: Command): void {
  program
    .command("mcp")
    .description("serve your Personal Agent to an assistant, by MCP on standard input and output")
    .argument("[domains...]", "the only Companies that the assistant may use (default: any public one)")
    .option("--local", "also allow any Company under localhost, such as the lab's stores")
    .option("--wait <seconds>", 'how long a tool call lasts before it says "waiting"', secondsArgument, 25)
    .addHelpText("after", `${ENVIRONMENT}\n  BROWSER         the program that opens pages, or none`)
    .action(async (domains: string[], flags: McpFlags, command: Command) => {
      const { runMcp } = await import("./agent/mcp.ts");
      await runMcp(domains, flags, command);
    });
}

function secondsArgument(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text) || Number(text) > 600) throw new InvalidArgumentError("Give 1 to 600 seconds.");
  return Number(text);
}
