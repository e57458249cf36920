import type { Command } from "commander";
import { protocolOption } from "./agent/flags.ts";

export function addToolsCommand(program: Command): void {
  program
    .command("tools")
    .description("list what your Agent can do at a Company")
    .argument("<domain>", "the Company")
    .argument("[tool]", "show this one in full")
    .addOption(protocolOption())
    .option("--json", "print one JSON value, with each tool's input schema")
    .action(async (domain, tool, flags, command) =>
      (await import("./agent/tools.ts")).runTools(domain, tool, flags, command),
    );
}
