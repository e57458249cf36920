import { type Command, Option } from "commander";
import { ENVIRONMENT } from "./agent/flags.ts";
import { textArgument } from "./arguments.ts";

export function addIdentityCommand(program: Command): void {
  const forFiles = (flags: string, text: string): Option =>
    new Option(flags, text).conflicts(["local", "lab", "verify"]);
  program
    .command("identity")
    .description("show, make or verify what Companies know your Agent by")
    .argument("[url]", "where you will host its files, such as https://you.example/agent/")
    .addOption(forFiles("--out <folder>", "where to write them (default: papaver-identity)").argParser(textArgument))
    .addOption(forFiles("--name <name>", "the Agent's name on consent pages").argParser(textArgument))
    .addOption(forFiles("--drafts", "add a third file, for Companies of drafts 0.1 and 0.2"))
    .addOption(forFiles("--replace", "make a new key, and allow another URL"))
    .addOption(new Option("--verify", "fetch the hosted files as a Company would").conflicts(["local", "lab"]))
    .option("--local", "have a running lab host an identity, for Companies under localhost")
    .addOption(new Option("--lab <host:port>", "that lab (default: localhost:4400)").implies({ local: true }))
    .option("--json", "print one JSON value")
    .addHelpText("after", ENVIRONMENT)
    .action(async (url, flags, command) => (await import("./agent/identity.ts")).runIdentity(url, flags, command));
}
