import { type Command, Option } from "commander";
import { addSignInOptions, protocolOption } from "./agent/flags.ts";

const STEPS = ["waiting", "approve", "reject", "resume", "settle"];
const EXAMPLES = `
Examples:
  papaver call noodles.localhost:4400 menu
  papaver call shop.example change_order order_id=o_1 slot_id=s_2
  papaver call shop.example --approve ID --approver user`;

export function addCallCommand(program: Command): void {
  const step = (flags: string, text: string): Option =>
    new Option(flags, text).conflicts([
      ...STEPS.filter((name) => !flags.startsWith(`--${name}`)),
      "input",
      "inputFile",
    ]);
  const approver = new Option("--approver <who>", "user: a person saw these terms; agent: a script decided for them");
  const command = program
    .command("call")
    .description("call a Company's tool, and decide on its terms")
    .argument("<domain>", "the Company")
    .argument("[tool]", "as papaver tools lists it")
    .argument("[name=value...]", "its input, typed by its schema")
    .addOption(new Option("--input <json>", "its input as a JSON object").conflicts("inputFile"))
    .option("--input-file <file>", "the same from a file, or - for standard input")
    .addOption(step("--waiting", "list the terms that wait, and the calls whose outcome is unknown"))
    .addOption(step("--approve <id>", "approve those terms"))
    .addOption(approver.choices(["user", "agent"]))
    .addOption(step("--reject <id>", "reject those terms"))
    .addOption(step("--resume <id>", "ask again what came of that call"))
    .addOption(step("--settle <id>", "record what came of it, once you have found out"))
    .addOption(new Option("--outcome <what>", "for --settle").choices(["done", "never"]));
  addSignInOptions(command)
    .addOption(protocolOption())
    .option("--json", "print one JSON value, and ask nothing")
    .addHelpText("after", EXAMPLES)
    .action(async (domain, tool, pairs, flags) =>
      (await import("./agent/call.ts")).runCall({ domain, tool, pairs }, flags, command),
    );
}
