import type { Command } from "commander";

export function addDisconnectCommand(program: Command): void {
  program
    .command("disconnect")
    .description("sign your Agent out of a Company, and revoke its tokens")
    .argument("<domain>", "the Company, as papaver connect lists it")
    .option("--json", "print one JSON value")
    .action(async (domain, flags, command) =>
      (await import("./agent/disconnect.ts")).runDisconnect(domain, flags, command),
    );
}
