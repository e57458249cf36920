import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../protocol/errors.ts";
import { addAdminCommand } from "./admin.ts";
import { addCallCommand } from "./call.ts";
import { addChatCommand } from "./chat.ts";
import { addCheckCommand } from "./check.ts";
import { addCheckAgentCommand } from "./check-agent.ts";
import { addConnectCommand } from "./connect.ts";
import { addDisconnectCommand } from "./disconnect.ts";
import { addGatewayCommand } from "./gateway.ts";
import { addIdentityCommand } from "./identity.ts";
import { addInitCommand } from "./init.ts";
import { addLabCommand } from "./lab.ts";
import { addMcpCommand } from "./mcp.ts";
import { complain, printJson } from "./output.ts";
import { addToolsCommand } from "./tools.ts";

const GOOD = 0;
const FAILED = 1;
const WRONG_USAGE = 2;

export function createProgram(): Command {
  const program = new Command("papaver")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError("Add --help to see what it takes.")
    .configureOutput({ outputError: (text) => complain(text.replace(/^error: /, "")) })
    .exitOverride();
  addCheckCommand(program);
  addInitCommand(program);
  addCheckAgentCommand(program);
  addLabCommand(program);
  addGatewayCommand(program);
  addAdminCommand(program);
  addMcpCommand(program);
  addIdentityCommand(program);
  addConnectCommand(program);
  addToolsCommand(program);
  addCallCommand(program);
  addChatCommand(program);
  addDisconnectCommand(program);
  return program;
}

/** Runs the command line to its end, and gives the exit status. */
export async function main(args: readonly string[]): Promise<number> {
  try {
    await createProgram().parseAsync(args, { from: "user" });
    // A command that has printed a failing report has set it.
    return process.exitCode ? FAILED : GOOD;
  } catch (error) {
    // Commander has already said what is wrong, or shown the help or version that was asked for.
    const isUsage = error instanceof CommanderError;
    if (isUsage && error.exitCode === 0) return GOOD;
    if (!isUsage) complain(messageOf(error));
    if (args.includes("--json")) printJson({ ok: false, error: messageOf(error).replace(/^error: /, "") });
    return isUsage ? WRONG_USAGE : FAILED;
  }
}
