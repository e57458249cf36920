import { type Command, InvalidArgumentError, Option } from "commander";
import { addSignInOptions, approverOption, ENVIRONMENT, protocolOption } from "./agent/flags.ts";
import { textArgument } from "./arguments.ts";
import type { ChatFlags } from "./chat/run.ts";

const EXAMPLES = `
In a terminal it asks for your messages, and /help lists what else you can do.
With a message or piped input it sends that, prints the reply and exits.

Examples:
  papaver chat fernbooks.example
  papaver chat fernbooks.example "Move my order to Friday" --json
  papaver chat fernbooks.example --approve ID --approver user`;

export function addChatCommand(program: Command): void {
  const decision = (flags: string, description: string): Option =>
    new Option(flags, description).argParser(textArgument).conflicts(["person", "human"]);
  const chat = program
    .command("chat")
    .description("talk with a Company's own agent or staff")
    .argument("<domain>", "the Company's domain", textArgument)
    .argument("[message]", "what to send", textArgument)
    .option("--resume <id>", "go on with an earlier conversation", textArgument)
    .option("--human", "tell the Company that the message is the User's own words, unchanged")
    .option("--person", "ask for a person at the Company")
    .addOption(decision("--approve <id>", "approve terms that an earlier command printed").conflicts("reject"))
    .addOption(approverOption())
    .addOption(decision("--reject <id>", "reject them"))
    .option("--close", "end the conversation after the reply")
    .option("--wait <seconds>", "how long to wait for the reply (default: 60)", secondsArgument)
    .addOption(protocolOption());
  addSignInOptions(chat)
    .option("--json", "ask nothing, and print the result as one JSON value")
    .addHelpText("after", `${EXAMPLES}\n${ENVIRONMENT}`)
    .action(async (domain: string, message: string | undefined, flags: ChatFlags, command: Command) =>
      (await import("./chat/run.ts")).runChat(domain, message, flags, command),
    );
}

function secondsArgument(text: string): number {
  if (!/^\d{1,4}$/.test(text) || Number(text) > 3600) throw new InvalidArgumentError("Give a number up to 3600.");
  return Number(text);
}
