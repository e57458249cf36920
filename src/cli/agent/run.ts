import { homeFolder } from "../../local/home.ts";
import { TerminalAgent } from "../../terminal/agent.ts";
import { reportFault } from "../output.ts";
import { toOutput, visible } from "./screen.ts";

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
