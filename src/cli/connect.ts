import type { Command } from "commander";
import { addSignInOptions, ENVIRONMENT, protocolOption } from "./agent/flags.ts";
import { textArgument } from "./arguments.ts";

export function addConnectCommand(program: Command): void {
  const addScopes = (text: string, before: string[] = []): string[] => [
    ...before,
    ...textArgument(text).trim().split(/\s+/),
  ];
  const command = program
    .command("connect")
    .description("connect your Agent to a Company and sign in, or list its connections")
    .argument("[domain]", "such as shop.example or noodles.localhost:4400")
    .option("--sign-in", "sign in, asking for all of the Company's scopes")
    .option("--scope <name>", "sign in, asking for this scope; repeat it for more", addScopes);
  addSignInOptions(command)
    .addOption(protocolOption())
    .option("--json", "print one JSON value")
    .addHelpText("after", ENVIRONMENT)
    .action(async (domain, flags) => (await import("./agent/connect.ts")).runConnect(domain, flags, command));
}
