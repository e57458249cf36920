import { type Command, InvalidArgumentError, Option } from "commander";
import type * as tasks from "./admin/tasks.ts";
import { textArgument } from "./arguments.ts";

const AGENT = "a client_id, or a domain, which covers its subdomains";

export function addAdminCommand(program: Command): void {
  const config = new Option("--config <file>", "a gateway's configuration, which names both");
  const admin = program
    .command("admin")
    .description("operate a Company through its database")
    .option("--db <location>", "its SQLite file or postgres:// URL", textArgument)
    .option("--company <origin>", "which Company, if the database has several", textArgument)
    .addOption(config.argParser(textArgument).conflicts("company"))
    .option("--schema <name>", "in PostgreSQL, the schema of the tables (default: papaver)", textArgument)
    .option("--json", "print one JSON value")
    .configureHelp({ showGlobalOptions: true });
  const add = (name: keyof typeof tasks, description: string): Command =>
    admin
      .command(name)
      .description(description)
      .action(async (...given) => (await import("./admin/run.ts")).runAdmin(name, given.at(-1)));
  const limited = (command: Command): Command =>
    command.option("--limit <number>", "how many to list", limitArgument, 100);
  const filtered = (command: Command): Command =>
    command
      .option("--account <id>", "only this customer's", textArgument)
      .option("--agent <agent>", `only those of ${AGENT}`, textArgument)
      .option("--id <id>", "only this one", textArgument);

  add("block", "refuse an Agent")
    .argument("<agent>", AGENT, textArgument)
    .option("--reason <text>", "a note for yourselves", textArgument);
  add("unblock", "lift a block").argument("<agent>", "as papaver admin blocks lists it", textArgument);
  add("blocks", "list the blocked Agents");
  limited(filtered(add("grants", "list live sign-ins, newest first")));
  filtered(add("revoke", "end sign-ins and their tokens"));
  limited(add("unknown", "list the operations whose outcome is unknown, oldest first"));
  const settle = add("settle", "say what became of an unknown operation").argument("<id>", "its ID", textArgument);
  settle
    .addArgument(settle.createArgument("<outcome>", "never only once it cannot happen").choices(["done", "never"]))
    .option("--result <json>", "with done: what the action would have answered", textArgument);
  limited(add("feedback", "read Agents' reports of tasks that they could not do, newest first"));
  add("sweep", "delete all that has expired");
  add("erase", "erase one customer's data")
    .argument("<account>", "the customer's account ID", textArgument)
    .option("--yes", "confirm, since it cannot be undone");
}

function limitArgument(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1.");
  return Number(text);
}
