import type { Command } from "commander";
import { homeFolder } from "../../local/home.ts";
import { hasCode } from "../../protocol/errors.ts";
import { TerminalAgent } from "../../terminal/agent.ts";
import { reportFault } from "../output.ts";
import type { CompanyFlags } from "./flags.ts";
import { shellWord, toOutput, visible } from "./screen.ts";

/** Opens the Agent in `PAPAVER_HOME` for the length of a command. */
export async function withAgent<Result>(work: (agent: TerminalAgent) => Promise<Result>): Promise<Result> {
  const agent = new TerminalAgent({ home: homeFolder(), onError: reportFault });
  return work(agent).finally(() => agent.close());
}

/** Prints a command's one result, for scripts or for people, and sets the exit status by `ok`. */
export function finish<Value extends { ok: boolean }>(json: boolean | undefined, value: Value, lines: string[]): void {
  toOutput(json ? [visible(JSON.stringify(value))] : lines);
  if (!value.ok) process.exitCode = 1;
}

/** Like {@link withAgent}, and an argument that turns out to be wrong is wrong usage. */
export function runCommand(command: Command, work: (agent: TerminalAgent) => Promise<void>): Promise<void> {
  return withAgent(work).catch((error: unknown) => {
    if (hasCode(error, "invalid_argument", "unknown_tool")) command.error(error.message);
    throw error;
  });
}

/** Makes a command of ours at one Company, as {@link commandFor} does. */
export type Suggest = (name: string, ...words: string[]) => string;

/** A command to suggest, for the same Company and version. */
export function commandFor(name: string, domain: string, { protocol }: CompanyFlags, ...rest: string[]): string {
  return ["papaver", name, domain, ...rest, ...(protocol ? ["--protocol", protocol] : [])]
    .map((word) => shellWord(word))
    .join(" ");
}
