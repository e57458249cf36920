import { type Command, InvalidArgumentError, Option } from "commander";
import { VERSIONS } from "../check/versions.ts";
import { textArgument } from "./arguments.ts";
import type { InitFlags } from "./init/run.ts";

const EXAMPLES = `
In a terminal it asks for what it needs, unless both --name and --domain are given.

Examples:
  papaver init
  papaver init --name "Fern Books" --domain fernbooks.example --mcp https://fernbooks.example/mcp`;

export function addInitCommand(program: Command): void {
  const protocol = new Option("--protocol <version>", "the version to write (default: 1.0)").choices(VERSIONS);
  program
    .command("init")
    .description("write a poppy.json")
    .option("--name <text>", "the name that your customers know you by", textArgument)
    .option("--domain <host>", "the host that will serve the file", textArgument)
    .addOption(protocol)
    .option("--api <url>", "the URL of an OpenAPI description to list", textArgument)
    .option("--api-description <text>", "what that API is for", textArgument)
    .option("--mcp <url>", "the URL of an MCP server to list", textArgument)
    .option("--mcp-description <text>", "what that server is for", textArgument)
    .option("--agent <url>", "the conversation endpoint of your own agent", textArgument)
    .option("--agent-description <text>", "what your agent can help with (1.0)", textArgument)
    .option("--join <url>", "where a browser joins a Session", textArgument)
    .option("--issuer <url>", "your OAuth issuer; 0.1 and 0.2 need one for all but plain browsing", textArgument)
    .option("--scope <name=description>", "a scope that Users can grant; give it once for each", scopeArgument)
    .option("--out <file>", "where to write it", textArgument, "poppy.json")
    .option("--force", "replace the file if it exists")
    .option("--json", "ask nothing, and print the result as one JSON value")
    .addHelpText("after", EXAMPLES)
    // Loaded only now, so that --help and other commands do not wait for it.
    .action(async (flags: InitFlags, command: Command) => (await import("./init/run.ts")).runInit(flags, command));
}

function scopeArgument(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, description] = /^([^=]+)=(.*\S.*)$/s.exec(text) ?? [];
  if (!name || !description) throw new InvalidArgumentError('Write it as "orders:read=See your orders".');
  return { ...earlier, [name.trim()]: description.trim() };
}
