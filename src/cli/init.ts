import { type Command, InvalidArgumentError, Option } from "commander";
import { VERSIONS } from "../check/versions.ts";
import { textArgument } from "./arguments.ts";
import type { GatewayFlags } from "./init/gateway.ts";
import type { InitFlags } from "./init/run.ts";

const EXAMPLES = `
For a poppy.json it asks in a terminal for what it needs, unless both --name and --domain are given.
With --openapi it asks nothing.

Examples:
  papaver init
  papaver init --name "Fern Books" --domain fernbooks.example --mcp https://fernbooks.example/mcp
  papaver init --openapi openapi.yaml`;

const GATEWAY_ONLY = ["origin", "upstream"];
const SHARED = ["name", "issuer", "out", "force", "json"];

export function addInitCommand(program: Command): void {
  const protocol = new Option("--protocol <version>", "the version to write (default: 1.0)").choices(VERSIONS);
  program
    .command("init")
    .description("write a poppy.json, or with --openapi a gateway's configuration")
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
    .option(
      "--issuer <url>",
      "your OAuth issuer or OpenID provider; 0.1 and 0.2 need one for all but plain browsing",
      textArgument,
    )
    .option("--scope <name=description>", "a scope that Users can grant; give it once for each", scopeArgument)
    .option("--openapi <file>", "write a gateway's configuration for this description, a file or a URL", textArgument)
    .option("--origin <url>", "with --openapi: where Agents will reach the gateway (default: localhost)", textArgument)
    .option("--upstream <url>", "with --openapi: where your API runs (default: the description's server)", textArgument)
    .option("--out <file>", "where to write it (default: poppy.json, or gateway.yaml)", textArgument)
    .option("--force", "replace the file if it exists")
    .option("--json", "ask nothing, and print the result as one JSON value")
    .addHelpText("after", EXAMPLES)
    .action(run);
}

/** Each form is loaded only now, so that --help and other commands do not wait for it. */
async function run(flags: InitFlags & Partial<GatewayFlags>, command: Command): Promise<void> {
  const { openapi } = flags;
  const applies = (name: string): boolean =>
    openapi ? ["openapi", ...GATEWAY_ONLY, ...SHARED].includes(name) : !GATEWAY_ONLY.includes(name);
  const stray = command.options.find((option) => option.attributeName() in flags && !applies(option.attributeName()));
  if (stray)
    command.error(`${stray.long} ${openapi ? "is for a poppy.json, and does not go with" : "needs"} --openapi.`);
  if (openapi) return (await import("./init/gateway.ts")).runGatewayInit({ ...flags, openapi }, command);
  return (await import("./init/run.ts")).runInit(flags, command);
}

function scopeArgument(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, description] = /^([^=]+)=(.*\S.*)$/s.exec(text) ?? [];
  if (!name?.trim() || !description) throw new InvalidArgumentError('Write it as "orders:read=See your orders".');
  return { ...earlier, [name.trim()]: description.trim() };
}
